#ifndef BLOCKS_H
#define BLOCKS_H

#include <jogak.h>

/* The command's allocator for grids and for the library. It ignores `user`. */
jogak_resize_fn resize_block;

#endif
