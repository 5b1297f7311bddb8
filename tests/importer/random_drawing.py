"""Seeded drawings of a hall and its obstacles, written by ezdxf."""

import math
import random

import ezdxf
from ezdxf import path, xclip
from ezdxf.math import Matrix44, Vec2, bulge_to_arc
from shapely import Polygon

UNITS = {ezdxf.units.M: 1, ezdxf.units.CM: 0.01, ezdxf.units.MM: 0.001, ezdxf.units.FT: 0.3048}


class Sketcher:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.doc = ezdxf.new(self.random.choice(["R2000", "R2004", "R2010", "R2018"]))
        self.doc.units = self.random.choice(list(UNITS))
        self.blocks = []  # each holds only earlier ones

    def between(self, low, high):
        return self.random.uniform(low, high)

    def chance(self, share):
        return self.random.random() < share

    def spot(self, reach):
        return Vec2(self.between(-reach, reach), self.between(-reach, reach))

    def side(self):
        """What is drawn from below is mirrored, and what is tilted is foreshortened."""
        if self.chance(0.1):
            return {"extrusion": (*self.spot(0.4), self.random.choice([1, -1]))}
        return {"extrusion": (0, 0, -1)} if self.chance(0.3) else {}

    def corners(self, centre, size, count):
        start = self.between(0, math.tau)
        angles = [start + math.tau * (i + self.between(-0.2, 0.2)) / count for i in range(count)]
        corners = [centre + Vec2.from_angle(a, size * self.between(0.6, 1)) for a in angles]
        return corners[:: self.random.choice([1, -1])]

    def bulged(self, centre, size):
        """An outline that does not cross itself, with arcs of up to 355 degrees."""
        while True:
            corners = self.corners(centre, size, self.random.randint(2, 6))
            angles = [self.between(-355, 355) if self.chance(0.6) else 0 for _ in corners]
            if self.chance(0.5):
                angles[0] = self.random.choice([-1, 1]) * self.between(180, 355)
            points = [
                (*corner, math.tan(math.radians(angle) / 4))
                for corner, angle in zip(corners, angles, strict=True)
            ]
            outline = path.Path()
            path.add_2d_polyline(outline, points, True, ezdxf.math.OCS(), 0)
            flat = [point.vec2 for point in outline.flattening(size / 1000)]
            shape = Polygon(flat) if len(flat) > 3 else Polygon()
            if shape.is_valid and shape.area > 0.3 * size**2:
                shrink = min(1, 2 * size / math.sqrt(shape.envelope.area))
                middle = Vec2(shape.centroid.coords[0])
                return [(*(centre + (Vec2(x, y) - middle) * shrink), b) for x, y, b in points]

    def polyline(self, layout, centre, size, attributes):
        add = self.random.choice([layout.add_lwpolyline, layout.add_polyline2d])
        add(self.bulged(centre, size), format="xyb", close=True, dxfattribs=attributes)

    def circle(self, layout, centre, size, attributes):
        layout.add_circle(centre, size, dxfattribs=attributes)

    def ellipse(self, layout, centre, size, attributes):
        major = Vec2.from_angle(self.between(0, math.tau), size)
        layout.add_ellipse(centre, major, self.between(0.3, 1), dxfattribs=attributes)

    def solid(self, layout, centre, size, attributes):
        a, b, c, d = self.corners(centre, size, 4)
        layout.add_solid([a, b, d, c], dxfattribs=attributes)

    def spline(self, layout, centre, size, attributes):
        corners = self.corners(centre, size, 7)
        corners.append(corners[0])
        if self.chance(0.5):
            layout.add_spline(corners, dxfattribs=attributes)
        else:
            weights = [self.between(0.5, 2) for _ in corners]
            degree = self.random.randint(2, 4)
            layout.add_rational_spline(corners, weights, degree, dxfattribs=attributes)

    def hatch(self, layout, centre, size, attributes):
        paths = layout.add_hatch(dxfattribs=attributes).paths
        points = self.bulged(centre, size)
        if self.chance(0.4):
            paths.add_polyline_path(points)
            return
        edges = paths.add_edge_path()
        for (*start, bulge), (*end, _) in zip(points, [*points[1:], points[0]], strict=True):
            if bulge == 0:
                edges.add_line(start, end)
                continue
            middle, first, last, radius = bulge_to_arc(start, end, bulge)
            edges.add_arc(middle, radius, math.degrees(first), math.degrees(last), ccw=bulge > 0)

    def oval_hatch(self, layout, centre, size, attributes):
        """A part of an ellipse, with a round island."""
        paths = layout.add_hatch(dxfattribs=attributes).paths
        start, is_anticlockwise = self.between(0, 360), self.chance(0.5)
        edges = paths.add_edge_path()
        oval = edges.add_ellipse(
            centre,
            Vec2.from_angle(self.between(0, math.tau), size),
            self.between(0.5, 1),
            start,
            start + self.between(270, 350),
            is_anticlockwise,
        )
        edges.add_line(oval.real_end_point, oval.real_start_point)
        paths.add_edge_path(flags=16).add_arc(centre, size / 5)

    def spline_hatch(self, layout, centre, size, attributes):
        corners = self.corners(centre, size, 7)
        edges = layout.add_hatch(dxfattribs=attributes).paths.add_edge_path()
        edges.add_spline(control_points=corners, weights=[self.between(0.5, 2) for _ in corners])
        edges.add_line(corners[-1], corners[0])

    def insert(self, layout, centre, size, attributes):
        """Blocks are about 1 in size."""
        name = self.random.choice(self.blocks[-3:])
        insert = layout.add_blockref(name, centre, dxfattribs=attributes)
        insert.dxf.name = self.random.choice([name, name.upper(), name.lower()])
        insert.dxf.rotation = self.between(-360, 360)
        for scale in ("xscale", "yscale"):
            insert.dxf.set(scale, size * self.between(0.6, 1.3) * self.random.choice([1, -1]))
        if self.chance(0.15):
            insert.grid((2, self.random.randint(1, 2)), (size, -1.5 * size))
        elif self.chance(0.6):
            self.clip(insert)

    def clip(self, insert):
        base = insert.block().base_point.vec2
        clip = xclip.XClip(insert)
        boundary = self.corners(base + self.spot(0.4), 1.2, self.random.randint(3, 6))
        if self.chance(0.3):
            boundary = [base - Vec2(0.7, 0.5), base + Vec2(0.4, 0.9)]
        elif self.chance(0.5):  # as AutoCAD keeps it, in the coordinates round the insert
            outward = Matrix44(insert.matrix44())
            clip.set_block_clipping_path(outward.transform_vertices(boundary))
            outward.inverse()
            clip.get_spatial_filter().set_inverse_insert_matrix(outward)
            return
        clip.set_block_clipping_path(boundary)
        if self.chance(0.15):
            clip.disable_clipping()
        elif self.chance(0.2):
            everything = [base - Vec2(50, 50), base + Vec2(50, 50)]
            clip.invert_clipping_path(everything, ignore_acad_compatibility=True)

    def obstacle(self, layout, centre, size, layer):
        kinds = [self.polyline, self.polyline, self.hatch, self.hatch, self.oval_hatch]
        kinds += [self.circle, self.ellipse, self.solid, self.spline, self.spline_hatch]
        if self.blocks and self.chance(0.55):
            kinds = [self.insert]
        self.random.choice(kinds)(layout, centre, size, {"layer": layer, **self.side()})

    def drawing(self):
        for number in range(self.random.randint(2, 4)):
            base = self.spot(0.5)
            block = self.doc.blocks.new(f"Kiosk{number}", base_point=base)
            for _ in range(self.random.randint(1, 3)):
                self.obstacle(block, base + self.spot(0.6), self.between(0.4, 0.8), "0")
            self.blocks.append(block.name)
        size = 10 * 10 ** self.random.random() / UNITS[self.doc.units]
        model = self.doc.modelspace()
        self.polyline(model, Vec2(), size, {"layer": "walkable", **self.side()})
        self.insert(model, self.spot(size / 3), size / 4, {"layer": "obstacles", **self.side()})
        for _ in range(self.random.randint(1, 4)):
            self.obstacle(model, self.spot(size / 2), size * self.between(0.1, 0.25), "obstacles")
        return self.doc


def random_drawing(seed):
    return Sketcher(seed).drawing()
