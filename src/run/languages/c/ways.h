/* What C and C++ share. `compiler` is the arguments of build.sh after the first. */
#define NATIVE_WAYS(compiler)                                                                      \
    .build = "/bin/sh \"$OUT/c/build.sh\" usual " compiler,                                        \
    .ways = {[AS_SUBMITTED] = {.run = "exec \"$OUT/plain\""},                                      \
             [WITH_CHECKS] = {.run = "set -- checked 190; . \"$OUT/c/checked.sh\""},               \
             [WITH_ZEROED_MEMORY] = {"/bin/sh \"$OUT/c/build.sh\" zeroed " compiler,               \
                                     "set -- zeroed 0; . \"$OUT/c/checked.sh\""}},                 \
    .starved = {"std::bad_alloc", "allocation-size-too-big", "out-of-memory",                      \
                "exceeds maximum supported", "out of memory"}
