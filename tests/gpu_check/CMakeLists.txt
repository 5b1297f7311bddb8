foreach(case
    BundleRehearsesAfterAMove BundleStartsWithItsOwnLoader BundleRefusesToBeTooLarge
    BundleSparesOtherFolders NoGpuGivesTwo BadUsageGivesTwo AgreementPasses DoctorFails
    SceneMismatchFails BenchmarkMismatchFails BatchMismatchFails CrashFails
    SanitizerErrorFails RaceFails
    SilentSanitizerFails AbsentSanitizerIsSkipped UnsupportedSanitizerIsSkipped
    LargeCrowdIsSkipped HangEndsWithinTheBudget BenchmarkAdvancesTheCrowd
    BenchmarkSkipsWhatDoesNotFit)
  add_test(NAME GpuCheck.${case}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cases.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(GpuCheck.${case} PROPERTIES LABELS gpu-check TIMEOUT 300)
endforeach()

# Bundles are made of release builds: a debug build is refused as too large.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_tests_properties(GpuCheck.BundleRehearsesAfterAMove GpuCheck.BundleStartsWithItsOwnLoader
    PROPERTIES DISABLED ON)
endif()
