#ifndef OPENCV_H
#define OPENCV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum algorithm { SAUF, SPAGHETTI, ALGORITHMS };

/* Labels the cells that are 1, on one thread, and returns the number of regions. Each `slot`, 0
 * or 1, keeps its label image, so that OpenCV is not charged for allocating one. */
int opencv_label(uint8_t *cells, size_t rows, size_t columns, int slot, int connectivity,
                 enum algorithm algorithm, bool with_stats);

#ifdef __cplusplus
}
#endif

#endif
