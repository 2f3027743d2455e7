/* What Java and Kotlin share. These options start a JVM sooner, and leave no files in /tmp. */
#define JVM_OPTIONS "-XX:+UseSerialGC -XX:-UsePerfData"
#define BRIEF_JVM_OPTIONS JVM_OPTIONS " -XX:TieredStopAtLevel=1"

#define JVM_WAYS                                                                                   \
    .ways = {[AS_SUBMITTED] =                                                                      \
                 {.run = "exec java " JVM_OPTIONS                                                  \
                         " -XX:+DisplayVMOutputToStderr -Xmx\"$MEGABYTES\"m "                      \
                         "-cp \"$OUT/solution.jar:$OUT\" jogak.Driver \"$OUT/solution.jar\""}},    \
    .serves = true, .slack = 256
