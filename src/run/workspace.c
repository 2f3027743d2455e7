#include "workspace.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool unpack(const char *workspace, const struct language_file *file)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", workspace, file->folder);
    mkdir(path, 0700);
    snprintf(path, sizeof path, "%s/%s/%s", workspace, file->folder, file->name);
    FILE *out = fopen(path, "we");
    bool is_written = out && fwrite(file->bytes, 1, file->size, out) == file->size;
    return out && fclose(out) == 0 && is_written;
}

char *workspace_open(void)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/jogak-XXXXXX", temporary_folder());
    char *folder = mkdtemp(pattern) ? realpath(pattern, nullptr) : nullptr;
    for (const struct language_file *file = language_files; folder && file->name; file++) {
        if (unpack(folder, file))
            continue;
        int cause = errno;
        workspace_close(folder);
        errno = cause;
        return nullptr;
    }
    return folder;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    remove(path);
    return 0;
}

void workspace_close(char *folder)
{
    if (folder)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
}

int copy_file(const char *from, const char *to)
{
    FILE *in = fopen(from, "re");
    FILE *out = in ? fopen(to, "we") : nullptr;
    int lines = 1;
    for (int byte; out && (byte = getc(in)) != EOF; putc(byte, out))
        lines += byte == '\n';
    bool is_copied = out && !ferror(in) && !ferror(out);
    if (in)
        fclose(in);
    return out && fclose(out) == 0 && is_copied ? lines : -1;
}
