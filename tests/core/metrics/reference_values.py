#!/usr/bin/python3
"""Print what scikit-image and OpenCV make of the two pictures in metrics_test.cc."""

import cv2
import numpy as np
from skimage import metrics

y, x, channel = np.indices((37, 53, 3))
reference = (3 * x + 2 * y + 40 * channel + x * y % 23) % 256
picture = np.minimum(reference * 7 // 8 + (x * x + 5 * y + channel) % 37, 255)
pair = [picture.astype(np.uint8), reference.astype(np.uint8)]
found, wanted = (
    np.concatenate([cv2.calcHist([image], [c], None, [256], [0, 256]) for c in range(3)])
    / image.size
    for image in pair
)

print("MSE", metrics.mean_squared_error(*pair))
print("PSNR", metrics.peak_signal_noise_ratio(*pair))
options = {"gaussian_weights": True, "sigma": 1.5, "use_sample_covariance": False}
print("SSIM", metrics.structural_similarity(*pair, channel_axis=2, **options))
print("chi-square", cv2.compareHist(wanted, found, cv2.HISTCMP_CHISQR))
print("intersection", cv2.compareHist(wanted, found, cv2.HISTCMP_INTERSECT))
