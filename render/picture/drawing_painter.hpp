// Paints the fills, rasters and strokes of drawings with OpenGL.
#pragma once

#include <list>
#include <memory>

#include "render/drawing/drawing.hpp"
#include "render/gl/objects.hpp"

namespace footfall::render {

// It needs a stencil buffer, cleared each frame.
class DrawingPainter {
 public:
  DrawingPainter();

  // A drawing is sent to the GPU once, and stays there as long as it lives.
  void paint(const std::shared_ptr<const Drawing>& drawing, const Camera& camera, float scale);

 private:
  struct UploadedRaster {
    explicit UploadedRaster(const Raster& raster);

    gl::Object values{gl::Kind::kTexture};
    gl::Object colours{gl::Kind::kTexture};
  };

  struct Uploaded {
    explicit Uploaded(const std::shared_ptr<const Drawing>& source);

    std::weak_ptr<const Drawing> drawing;
    gl::Object strokes{gl::Kind::kBuffer};
    gl::Object triangles{gl::Kind::kBuffer};
    std::list<UploadedRaster> rasters;
  };

  const Uploaded& find_or_upload(const std::shared_ptr<const Drawing>& drawing);
  void paint_fills(const Drawing& drawing, const Uploaded& uploaded, const Camera& camera) const;
  void paint_raster(const Raster& raster, const UploadedRaster& uploaded,
                    const Camera& camera) const;

  gl::Program fill_;
  gl::Program stroke_;
  gl::Program raster_;
  gl::Object vertices_{gl::Kind::kVertexArray};
  gl::Object no_vertices_{gl::Kind::kVertexArray};
  std::list<Uploaded> uploaded_;
};

}  // namespace footfall::render
