// The experiment of Parcollet, Morchid and Linarès (2019): an encoder-decoder that has only seen
// one grey picture is given colour ones.
#pragma once

#include "core/training/gradient_trainer.h"

namespace quatlight {

// Product::hamilton gives the QCAE and Product::real the CAE, with seeded weights.
Network autoencoder(Product product);

Image grey(const Image& photo);

// The whole picture's mean squared error, computed in bands that stay in cache and can run on
// several threads. They overlap, so the gradient is that of the picture in one piece.
class ReconstructionLoss {
 public:
  explicit ReconstructionLoss(Image picture, int band_height = 128);

  int bands() const { return (picture_.height + band_height_ - 1) / band_height_; }
  float operator()(int band, Workspace& workspace) const;

 private:
  Image picture_;
  int band_height_;
};

// As an 8-bit file would hold it.
Image reconstruct(const Network& network, const Image& photo);

}  // namespace quatlight
