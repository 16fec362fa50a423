# Applies GFC_SANITISE to every target, and sets GFC_SANITISER_FLAGS, which whatever links them needs as well.
set(GFC_SANITISE "" CACHE STRING "Build with Clang's sanitisers: address, which is also for the fuzzer, or thread")

if(GFC_SANITISE STREQUAL "address")
  # The check of a function's type reads a mark before its code, which the JIT's code does not have.
  set(GFC_SANITISER_FLAGS -fsanitize=address,undefined -fno-sanitize=function -fno-sanitize-recover=all)
  add_compile_options(-fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
elseif(GFC_SANITISE STREQUAL "thread")
  set(GFC_SANITISER_FLAGS -fsanitize=thread)
elseif(GFC_SANITISE)
  message(FATAL_ERROR "GFC_SANITISE is `${GFC_SANITISE}`, and must be `address` or `thread`")
endif()
add_compile_options(${GFC_SANITISER_FLAGS})
add_link_options(${GFC_SANITISER_FLAGS})
