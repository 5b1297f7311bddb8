// The FindDesiredDirection stage, for people who are in the scene.
// Included once for each lane type; see kernels/README.md.

// Who people are and where they stand, as far as that takes looking up.
struct Standing {
  static constexpr int kIsWay = 1;
  static constexpr int kHasOwnGoal = 2;
  static constexpr int kFeelsJams = 4;
  static constexpr int kIsInOpening = 8;

  Guides guides;
  Lanes<std::int32_t> tile, bin, stream, flags;
  Lanes<float> rest;

  [[nodiscard]] FOOTFALL_INLINE Mask has(int flag) const { return (load(flags) & flag) != 0; }
};

// It also starts to fetch what `find_direction` will read.
FOOTFALL_INLINE void look_up(const FindDesiredDirection& stage, Batch we, Standing& standing) {
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(stage.people.tag[we.first])];
  const Cells cell = cell_at(ground, surface, we.read(stage.people.x, stage.people.y));
  const auto squares = spill(square_of(surface, cell));
  const auto nodes = spill(index_in_tile(cell));
  const auto bins = spill(bin_in_tile(cell));
  for (int lane = 0; lane < kLanes; ++lane) {
    const int slot = we.first + (lane < we.count ? lane : we.count - 1);
    const std::uint32_t id = stage.people.id[slot];
    const int number = field_of(stage.people.tag[slot]);
    const Field& field = stage.fields.fields[number];
    const int tile = ground.tile_at[squares[lane]];
    const Way* way = way_of(stage.ways, id, number);
    const bool feels_jams = stage.crowding.slots != nullptr && tile != kNone &&
                            stage.crowding.slots[tile] != kNone &&
                            heeds_crowding(field, stage.heeds_crowding);
    const Fields& fields = way != nullptr ? stage.ways.fields : stage.fields;
    const std::int32_t* slots =
        fields.slots + std::int64_t{way != nullptr ? way->field : number} * ground.tile_count;
    standing.guides.slots[lane] = slots;
    standing.guides.flows[lane] = fields.flows;
    standing.guides.body[lane] = field.body;
    standing.guides.own[lane] = flow_at(standing.guides, lane, tile, nodes[lane]);
    prefetch(standing.guides.own[lane]);
    standing.tile[lane] = tile;
    standing.bin[lane] = tile != kNone ? ground.tiles[tile].first_bin + bins[lane] : 0;
    prefetch(ground.bins + standing.bin[lane]);
    standing.stream[lane] = way != nullptr ? way->stream : field.goal;
    standing.rest[lane] = way != nullptr ? way->rest : 0;
    standing.flags[lane] = (way != nullptr ? Standing::kIsWay : 0) |
                           (field.has_own_goals ? Standing::kHasOwnGoal : 0) |
                           (feels_jams ? Standing::kFeelsJams : 0) |
                           (is_in_opening(stage.ways, id) ? Standing::kIsInOpening : 0);
  }
}

FOOTFALL_INLINE Route route_by_field(const FindDesiredDirection& stage, Batch we,
                                     const Surface& surface, const Bins& bin, const Vicinity& near,
                                     Mask is_in_the_open, Mask asked, Standing& standing) {
  const Ground& ground = stage.ground;
  const Vec point = we.read(stage.people.x, stage.people.y);
  asked = asked & !standing.has(Standing::kHasOwnGoal);
  const Mask by_one_node = asked & is_in_the_open & !near.is_by_opening;
  const Mask by_four_nodes = asked & !by_one_node;
  Route route{{0.0F, 0.0F}, kFar, 1.0F};
  if (any(by_one_node)) {
    route = select(by_one_node, route_from_node(ground, surface, standing.guides, point), route);
  }
  if (any(by_four_nodes)) {
    route = select(by_four_nodes,
                   route_between_nodes(ground, surface, bin, standing.guides, near.corners, point,
                                       by_four_nodes),
                   route);
  }
  const Mask is_unsure = asked & ((route.cost >= kFar) | standing.has(Standing::kIsInOpening));
  route.cost = route.cost + load(standing.rest);
  for (const int lane : EachLane(is_unsure)) {
    const int slot = we.first + lane;
    Guide guide =
        guide_of(stage.fields, stage.ways, stage.people.id[slot], field_of(stage.people.tag[slot]));
    const kernels::Route found = recover_route(stage, slot, ground.bins[standing.bin[lane]],
                                               any(is_in_the_open & only_lane(lane)), guide);
    route = select(only_lane(lane),
                   Route{Vec(found.way), found.cost, found.terrain_speed,
                         first_lanes(found.takes_passage ? kLanes : 0)},
                   route);
    standing.stream[lane] = guide.stream;
    standing.rest[lane] = guide.rest;
    follow(ground, guide, lane, standing.guides);
  }
  return route;
}

// Puts the steering target of those with a goal of their own or a planned path in its place.
FOOTFALL_INLINE Route route_by_follower(const FindDesiredDirection& stage, Batch we, Cells cell,
                                        const Standing& standing, const Route& by_field) {
  const Ground& ground = stage.ground;
  const auto nodes = spill(index_in_tile(cell));
  Lanes<float> x{}, y{}, beyond{}, terrain_speed{};
  Lanes<std::int32_t> all_flags{};
  for (const int lane : EachLane(we.lanes() & (load(standing.tile) != kNone))) {
    const PathFollower& follower = stage.followers[stage.people.id[we.first + lane]];
    x[lane] = follower.target.x;
    y[lane] = follower.target.y;
    beyond[lane] = follower.beyond_target;
    all_flags[lane] = static_cast<std::int32_t>(follower.flags);
    terrain_speed[lane] = ground.terrain_speed[nodes_of(ground, standing.guides.body[lane],
                                                        standing.tile[lane])[nodes[lane]]
                                                   .terrain];
  }
  const Whole flags = load(all_flags);
  const Vec offset = Vec{load(x), load(y)} - we.read(stage.people.x, stage.people.y);
  Route route{unit_or(offset, {0.0F, 0.0F}), length(offset) + load(beyond), load(terrain_speed),
              (flags & int{PathFollower::kTakesPassage}) != 0};
  const Mask has_own_goal = standing.has(Standing::kHasOwnGoal);
  const Mask follows = ((flags & int{PathFollower::kHasTarget}) != 0) &
                       (has_own_goal | ((flags & int{PathFollower::kHasPlannedPath}) != 0));
  // The cost to go says who has priority, and the field's is the same for all who stand together.
  // So it stays, unless the planned path runs against it.
  const Mask agrees =
      (!has_own_goal) & (by_field.cost < kFar) & (dot(route.way, by_field.way) > 0.0F);
  route.cost = select(agrees, by_field.cost, route.cost);
  return select(follows, route, select(has_own_goal, Route{{0.0F, 0.0F}, kFar, 1.0F}, by_field));
}

// The route's way, turned by bends, jams and the nearest wall.
FOOTFALL_INLINE Vec shape_way(const FindDesiredDirection& stage, Batch we, const Surface& surface,
                              const Bins& bin, const Standing& standing, const NearestWall& wall,
                              Mask is_in_the_open, Real to_passage, Route route, Mask walks) {
  const People& people = stage.people;
  const Ground& ground = stage.ground;
  const Vec point = we.read(people.x, people.y);
  const Real radius = we.read(people.radius);
  const Mask is_by_walls = walks & !is_in_the_open;
  const Mask keeps_lane = walks & (bin.bends != bin.barriers) & (we.read(people.pace) < kLanePace) &
                          (we.read(people.stall_time) == 0.0F);
  if (any(is_by_walls | keeps_lane)) {
    const Vec heading = we.read(people.heading_x, people.heading_y);
    route.way = select(is_by_walls | keeps_lane, unit_or(route.way, unit_or(heading, {1.0F, 0.0F})),
                       route.way);
    const Vec wide =
        keep_lane(ground, bin, point, radius, we.read(people.pace), route, heading, keeps_lane);
    route.way =
        select((wall.gap > radius) | (dot(wide - route.way, wall.normal) >= 0.0F), wide, route.way);
  }
  const Mask feels_jams = walks & standing.has(Standing::kFeelsJams) & !route.takes_passage;
  if (any(feels_jams)) {
    route.way = veer_from_jam(stage, we, surface, bin, load(standing.bin) < kTileBins,
                              standing.guides, load(standing.rest), route, feels_jams);
  }
  if (!any(is_by_walls)) return route.way;
  Vec leaning = route.way;
  const Mask is_by_passage = is_by_walls & (!route.takes_passage) &
                             (to_passage < 1.01F * radius * radius) &
                             (dot(route.way, wall.normal) < 0.0F);
  for (const int lane : EachLane(is_by_passage)) {
    const int slot = we.first + lane;
    const Vec2 own = leaning_at_passage(
        ground, ground.bins[standing.bin[lane]], standing.guides.body[lane],
        Vec2{people.x[slot], people.y[slot]}, people.radius[slot], lane_of(route.way, lane));
    leaning = select(only_lane(lane), Vec(own), leaning);
  }
  return select(is_by_walls, glance_off(wall, radius, route.way, leaning), route.way);
}

// Sets the speed limit and the agility, once the other intents are written.
FOOTFALL_INLINE void heed_openings(const FindDesiredDirection& stage, Batch we, const Bins& bin,
                                   Whole body, Vec way, Mask walks) {
  const Intents& intents = stage.intents;
  const Parameters& parameters = stage.parameters;
  const Approaching ahead =
      openings_ahead(stage, we, bin, body, we.read(stage.people.x, stage.people.y), way,
                     we.lanes() & (we.read(intents.speed) > 0.0F));
  we.write(intents.speed_limit, ahead.speed_limit);
  if (!any(bin.openings != bin.measures)) return;
  Real agility = we.read(intents.agility);
  if (stage.serves_headway) {
    agility = select(ahead.is_at_opening & (agility == 1.0F), parameters.opening_haste, agility);
  }
  const Mask is_slowed = walks & (we.read(stage.people.pace) < kFreePace);
  // On a landing they wait as far apart as on the stair, unless an escalator is driving them on.
  agility = select(is_slowed & ahead.is_held_on_landing & (agility <= parameters.opening_haste),
                   min(agility, parameters.stair_room), agility);
  we.write(intents.agility,
           select(is_slowed & (ahead.lead > 0.0F),
                  min(agility, 1.0F) * (1.0F - kCourtesy * min(ahead.lead, 1.0F)), agility));
}

FOOTFALL_INLINE void find_direction(const FindDesiredDirection& stage, Batch we,
                                    Standing& standing) {
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(people.tag[we.first])];
  const Vec point = we.read(people.x, people.y);
  const Real radius = we.read(people.radius);
  const Cells cell = cell_at(ground, surface, point);
  const Whole start_step = we.read_whole(people.start_step);
  const Mask has_started = we.lanes() & (start_step <= stage.step);
  const Bins bin = bins_at(ground, load(standing.bin));
  const Whole body = load(standing.guides.body);

  const Vicinity near = vicinity_of(ground, surface, bin, body, point, stage.barrier_reach,
                                    has_started & standing.has(Standing::kIsWay), we.lanes());
  const Mask is_by_barrier = near.to_barrier < stage.barrier_reach * stage.barrier_reach;
  NearestWall wall{{0.0F, 0.0F}, kNoWall};
  if (any(is_by_barrier)) {
    wall = {unit_or(near.from_wall, wall.normal),
            select(is_by_barrier, sqrt(near.to_wall) - radius, kNoWall)};
  }
  const Mask is_in_the_open = (!is_by_barrier) & (bin.zones == bin.openings);
  Route route =
      route_by_field(stage, we, surface, bin, near, is_in_the_open, has_started, standing);
  if (stage.followers != nullptr) route = route_by_follower(stage, we, cell, standing, route);

  const Mask walks = has_started & (route.cost < kFar);
  Vec way = shape_way(stage, we, surface, bin, standing, wall, is_in_the_open, near.to_passage,
                      route, walks);
  const Whole remedy = we.read_whole(people.remedy);
  for (const int lane : EachLane(walks & (remedy == int{kSteppingAside}))) {
    const int slot = we.first + lane;
    const Vec2 aside =
        people.stall_time[slot] == kStepAsideTime
            ? way_aside(lane_of(wall.normal, lane), people.id[slot] + stage.step)
            : unit_or(Vec2{people.heading_x[slot], people.heading_y[slot]}, lane_of(way, lane));
    way = select(only_lane(lane), Vec(aside), way);
  }
  way = keep(walks, way);
  if (any(start_step == stage.step)) {
    we.write(people.heading_x, people.heading_y,
             select(start_step == stage.step, way, we.read(people.heading_x, people.heading_y)));
  }

  const Whole id = we.read_whole(people.id);
  const Real detour =
      stage.serves_headway ? kCornerDetour * clamp(1.0F - 10.0F * wall.gap, 0.0F, 1.0F) : 0.0F;
  const Whole goal = select(standing.has(Standing::kHasOwnGoal), (id & (kOwnGoals - 1)) + kOwnGoals,
                            load(standing.stream));
  we.write(intents.route_x, intents.route_y, way);
  // A fixed head start makes one of two equals always go first.
  we.write(intents.cost_to_go, keep(walks, route.cost + detour + kLongestHeadStart * scatter(id)));
  we.write(intents.goal, select(walks, to_real(goal * kGoalStride + body), kStanding));
  we.write(intents.speed, keep(walks, we.read(people.free_speed) * route.terrain_speed));
  we.write(intents.slip, keep(remedy == int{kSqueezing}, 2.0F * radius));
  we.write(intents.wall_x, intents.wall_y, wall.normal);
  we.write(intents.wall_gap, wall.gap);
  we.write_whole(intents.bin, load(standing.bin));
  we.write(intents.agility, 1.0F);
  for (const int lane : EachLane(we.lanes() & (remedy == int{kSqueezing}))) {
    note_squeeze(stage, we.first + lane);
  }
  if (stage.fixtures.has_gaits) {
    for (int lane = 0; lane < kLanes && lane < we.count; ++lane) {
      adapt_gait(stage, we.first + lane, surface.flight);
    }
    way = we.read(intents.route_x, intents.route_y);
  }
  const bool is_carried = surface.flight != kNone && ground.flights[surface.flight].belt_speed > 0;
  if (stage.fixtures.doses != nullptr && !is_carried) {
    const Real extinction = pick(&stage.fixtures.doses->extinction, id * kWordsOfDose);
    we.write(intents.speed, we.read(intents.speed) * speed_in_smoke(stage.parameters, extinction));
  }
  heed_openings(stage, we, bin, body, way, walks);
  we.write_whole(intents.enclosure,
                 stage.serves_headway ? read_enclosure(stage, bin, point, way,
                                                       we.lanes() & (we.read(intents.speed) > 0.0F))
                                      : 0);
}
