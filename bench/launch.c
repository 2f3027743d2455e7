/*
 * launch OUTPUT PROGRAM ARGUMENT... runs a program and prints its seconds and peak KiB. A child's
 * peak starts at its parent's, so the benchmark, which is large, cannot be the parent itself.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int output = argc < 3 ? -1 : open(argv[1], O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    struct timespec start;
    struct timespec end;
    struct rusage usage;
    pid_t child;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (output < 0 || posix_spawn(&child, argv[2], &actions, nullptr, argv + 2, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child)
        return 1;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%.9f %ld\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
           usage.ru_maxrss);
    return status != 0;
}
