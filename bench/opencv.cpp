#include "opencv.h"

#include <opencv2/imgproc.hpp>

int opencv_label(uint8_t *cells, size_t rows, size_t columns, int slot, int connectivity,
                 enum algorithm algorithm, bool with_stats)
{
    static cv::Mat labels[2];
    static cv::Mat stats[2];
    static cv::Mat centroids[2];
    cv::setNumThreads(0);
    const cv::Mat image(static_cast<int>(rows), static_cast<int>(columns), CV_8U, cells);
    const int type = algorithm == SAUF ? cv::CCL_SAUF : cv::CCL_SPAGHETTI;
    if (!with_stats)
        return cv::connectedComponents(image, labels[slot], connectivity, CV_32S, type) - 1;
    return cv::connectedComponentsWithStats(image, labels[slot], stats[slot], centroids[slot],
                                            connectivity, CV_32S, type) -
           1;
}
