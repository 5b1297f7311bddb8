// Debian 12 has newer versions of these functions than RHEL 9, and would link those. The linker
// sends our calls here instead; see cmake/OlderSymbols.cmake. The older ones give the same results.

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap asks for these names.
extern "C" {

// The newer one differs only in how it reports an overflow.
double older_hypot(double x, double y);
asm(".symver older_hypot, hypot@GLIBC_2.2.5");
[[gnu::visibility("hidden")]] double __wrap_hypot(double x, double y) { return older_hypot(x, y); }

// std::condition_variable::wait. The newer one allows for pthread_cancel, which nothing here calls.
void older_wait(void* condition, void* lock);
asm(".symver older_wait, _ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE@GLIBCXX_3.4.11");
[[gnu::visibility("hidden")]] void __wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(
    void* condition, void* lock) {
  older_wait(condition, lock);
}
}
// NOLINTEND(readability-identifier-naming)
