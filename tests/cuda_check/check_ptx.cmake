# Usage: cmake -DFILES=a.ptx;b.*ptx -P check_ptx.cmake
# Fails on any float instruction that could round otherwise than the CPU does.

# A sum or product with no rounding mode is one that ptxas may fuse.
set(unsafe "fma\\.[a-z0-9.]+|mad\\.[a-z.]*f(32|64)|(add|sub|mul)\\.f(32|64)"
  "(atom|red)\\.[a-z.]*f(32|64)|[a-z0-9.]+\\.(approx|full|ftz)[a-z0-9.]*")
list(JOIN unsafe "|" unsafe)

set(all "")
foreach(pattern IN LISTS FILES)
  file(GLOB matches ${pattern})
  if(NOT matches)
    message(FATAL_ERROR "No file matches ${pattern}")
  endif()
  list(APPEND all ${matches})
endforeach()

foreach(ptx IN LISTS all)
  file(READ ${ptx} text)
  if(NOT text MATCHES "\\.entry")
    message(FATAL_ERROR "${ptx} holds no kernel")
  endif()
  # Doubles are slow, and only the mesh's stage needs them.
  set(doubles "|[a-z0-9.]+\\.f64[a-z0-9.]*")
  if(ptx MATCHES "channel_stage")
    set(doubles "")
  endif()
  string(REGEX MATCHALL "[ \t](${unsafe}${doubles})" found "${text}")
  if(found)
    list(TRANSFORM found STRIP)
    list(REMOVE_DUPLICATES found)
    list(SORT found)
    message(FATAL_ERROR "Unsafe instructions: ${found}\nin ${ptx}")
  endif()
endforeach()
