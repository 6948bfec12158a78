//! The thresholds at which one engine hands over to another.
//!
//! None changes a cost, and all but the two limits of puzzles change speed alone. Each search
//! takes them as an argument, so that tests can move them and reach every fallback on small maps.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A map of up to this many 8×8 blocks is too small for a probe to save anything, so
    /// its probe runs to the end.
    pub small_map_blocks: usize,
    /// The probe for a sealed end enters one block in this many, so that it costs a
    /// sliver of a search that has to flood the map.
    pub probe_share: usize,
    /// It always may enter this many, which hold a room of 24×24 cells wherever it lies.
    pub least_probe_blocks: usize,
    /// The detour search looks at how well its words are filled after one flood for
    /// this many blocks of the map. By then the switch is cheap beside the work done.
    pub patience_share: usize,
    /// It never looks before this many floods, so that short searches do not switch.
    pub least_patience: usize,
    /// With fewer cells than this in the average flood, a path is found sooner cell by cell.
    pub narrow_for_path: usize,
    /// The same for a field, which gains less from words since it writes every cell.
    pub narrow_for_field: usize,
    /// The bidirectional search gives up when a front holds more cells than this, plus one
    /// for every eight blocks of the map. Such a map is no maze, and its memory is bounded.
    pub maze_front: usize,
    /// In a prepared maze, a path is first looked for within the landmarks' bound, plus one
    /// step in this many. Most paths are, and a tighter limit prunes more.
    pub maze_slack_share: u32,
    /// That limit is this many steps longer still, for the way to the landmarks' own paths.
    pub maze_slack: u32,
    /// Jump point search probes for a sealed start after taking this many points from
    /// its queue. Most searches on open ground end sooner, and skip the probe.
    pub points_before_probe: usize,
    /// With fewer open cells than this to each corner of a wall, rays are too short to beat
    /// a breadth-first search.
    pub cells_per_corner: usize,
    /// A ray is cut and queued after this many steps, since what it writes far ahead of the
    /// search may have to be written again.
    pub ray_reach: u64,
    /// No narrow label holds more than this, which is just short of what those of first touch can.
    pub greatest_narrow_cost: u32,
    /// On a board with a cell this dear, Dijkstra's narrow labels would soon overflow, and are not tried.
    pub dearest_narrow_cell: u32,
    /// With more goals than this, `nearest` spreads, rather than aim at them in turn.
    pub most_aimed_goals: usize,
    /// It also spreads once it has aimed at this many of them.
    pub most_aimed_searches: usize,
    /// `approach` looks this far around its target for cells to aim at. Beyond that,
    /// looking costs as much as the field that it would save.
    pub approach_radius: usize,
    /// It looks past at most this many sealed pockets, since each means looking again.
    pub most_pockets: usize,
    /// A search for one of several goals stops at this many times the goal's distance on an
    /// empty map. A goal that is dearer is more quickly found by spreading.
    pub aimed_detour_factor: u64,
    /// That search may always take this many steps more, to get round a small obstacle.
    pub aimed_detour_steps: u64,
    /// `prepare` leaves a map of more cells than this alone, since its tables would pass a gigabyte.
    pub most_prepared_cells: usize,
    /// Without terrain, landmarks pay only where paths are this many times as long as a straight line.
    pub winding_factor: u64,
    /// With more keys, doors and exits than this, a puzzle is crowded.
    pub crowded_points: usize,
    /// How many times the graph's time the search over cells gets, in a puzzle that is not
    /// crowded and in one that is. In a crowded one, it is likely to win.
    pub rival_shares: [u64; 2],
    /// The search over cells gets no more turns once the graph is built, if its keys times its
    /// links are at most this many for each open cell.
    pub links_per_cell: usize,
    /// This many searches of the map do not count as a puzzle's work, so that the map's size
    /// alone is never a refusal.
    pub free_searches: usize,
    /// The limit of `PlanError::TooManyStates`.
    pub most_key_states: usize,
    /// The limit of `PlanError::TooMuchWork`.
    pub most_key_work: u64,
}

impl Tuning {
    pub const STANDARD: Tuning = Tuning {
        small_map_blocks: 128,
        probe_share: 256,
        least_probe_blocks: 16,
        patience_share: 16,
        least_patience: 256,
        narrow_for_path: 3,
        narrow_for_field: 5,
        maze_front: 16,
        maze_slack_share: 16,
        maze_slack: 256,
        points_before_probe: 32,
        cells_per_corner: 20,
        ray_reach: 64,
        greatest_narrow_cost: u32::MAX - 2,
        dearest_narrow_cell: 1 << 14,
        most_aimed_goals: 64,
        most_aimed_searches: 6,
        approach_radius: 64,
        most_pockets: 8,
        aimed_detour_factor: 2,
        aimed_detour_steps: 16,
        most_prepared_cells: 1 << 24,
        winding_factor: 3,
        crowded_points: 128,
        rival_shares: [1, 8],
        links_per_cell: 4,
        free_searches: 128,
        most_key_states: 1 << 22,
        most_key_work: 1 << 31,
    };
}
