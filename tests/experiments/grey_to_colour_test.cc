#include "tests/experiments/grey_to_colour.h"

#include <gmock/gmock.h>

#include "core/metrics/metrics.h"
#include "tests/core/training/scenes.h"

namespace quatlight {
namespace {

TEST(GreyToColour, NetworksHaveThePapersSizes) {
  EXPECT_EQ(autoencoder(Product::hamilton).parameters.size(), 6'444);
  EXPECT_EQ(autoencoder(Product::real).parameters.size(), 24'875);
}

TEST(GreyToColour, BandsGiveTheWholePicturesGradient) {
  const Image picture = card_scene({21, 70}, 1);
  const ReconstructionLoss banded(picture, 16);
  const ReconstructionLoss whole(picture, 72);
  GradientTrainer trainer(autoencoder(Product::hamilton));
  const auto expected = trainer.gradient(whole.bands(), whole);
  const auto found = trainer.gradient(banded.bands(), banded);
  EXPECT_NEAR(found.loss, expected.loss, 1e-5);
  EXPECT_THAT(found.by_parameter,
              testing::Pointwise(testing::FloatNear(1e-6F), expected.by_parameter));
}

TEST(GreyToColour, OnlyTheQuaternionNetworkKeepsColourThatItNeverSaw) {
  const ReconstructionLoss loss(grey(card_scene({48, 48}, 1)));
  const Image photo = resize(card_scene({24, 24}, 2), {48, 48});
  const auto reconstructed_by = [&](Product product) {
    GradientTrainer trainer(autoencoder(product));
    for (int step = 0; step < 400; ++step)
      trainer.step(scheduled_rate(5e-3F, step / 400.0F), loss.bands(), loss);
    return reconstruct(trainer.network(), photo);
  };
  const double without_colour = psnr(grey(photo), photo);
  EXPECT_GT(psnr(reconstructed_by(Product::hamilton), photo), without_colour + 3);
  EXPECT_LT(psnr(reconstructed_by(Product::real), photo), without_colour + 1);
}

}  // namespace
}  // namespace quatlight
