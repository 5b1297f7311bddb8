// Paints people with OpenGL, at a level of detail that suits the zoom.
#pragma once

#include <memory>

#include "render/gl/device_copy.hpp"
#include "render/gl/objects.hpp"
#include "render/playback/visuals.hpp"

namespace footfall::render {

enum class Detail {
  kImage,   // under a pixel across: a density image
  kDots,    // a few pixels: one point each
  kBodies,  // larger: an instance each, with a heading
};

Detail detail_at(const Camera& camera);

class PeoplePainter {
 public:
  PeoplePainter();

  // `lag` is the share of the way back to the frame before.
  void paint(const std::shared_ptr<const Bodies>& bodies, float lag, const Camera& camera,
             float opacity);

  // Until a copy from CUDA memory has failed.
  [[nodiscard]] bool takes_device_instances() const { return takes_device_instances_; }

 private:
  void upload_all(const std::shared_ptr<const Bodies>& bodies);
  void upload_visible(const Bodies& bodies, const Camera& camera);
  void prepare(const gl::Program& program, const Bodies& bodies, float lag, const Camera& camera,
               float opacity, GLuint divisor) const;
  void paint_stacked(const Bodies& bodies, float lag, const Camera& camera) const;
  void paint_image(const Bodies& bodies, float lag, const Camera& camera, float opacity);

  gl::Program body_;
  gl::Program billboard_;
  gl::Program dot_;
  gl::Program splat_;
  gl::Program image_;
  gl::Object vertices_{gl::Kind::kVertexArray};
  gl::Object no_vertices_{gl::Kind::kVertexArray};
  gl::Object instances_{gl::Kind::kBuffer};
  gl::DeviceCopier copier_{instances_.name()};
  gl::Object extras_{gl::Kind::kBuffer};
  gl::Object heights_{gl::Kind::kBuffer};
  gl::Object splat_texture_{gl::Kind::kTexture};
  gl::Object splat_target_{gl::Kind::kFramebuffer};

  std::weak_ptr<const Bodies> uploaded_;  // where the buffers hold all of them
  GLsizei count_ = 0;
  std::pair<int, int> splat_size_;
  bool takes_device_instances_ = true;
};

}  // namespace footfall::render
