//! The choice between plain search and the tuned methods, and the sizes that those work with.

/// When the tuned methods are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tuning {
    Never,
    WhenItPays,
    /// With sizes and limits so small that the small worlds of tests reach them all.
    Always,
}

/// The dead ends that deepening may spend to save one entry node of a distance map. A node takes far longer.
const DEAD_ENDS_PER_NODE: i32 = 4;

/// What the distance maps that a thread has lately needed have cost. A shared one has cost no nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RecentMaps {
    pub last_nodes: usize,
    /// A moving average of the nodes of each search: positive if its walk had no detour, and otherwise negative.
    direct_surplus: i32,
}

impl RecentMaps {
    pub fn note(&mut self, nodes: usize, is_direct: bool) {
        let weight = nodes.min(1 << 20) as i32;
        self.last_nodes = nodes;
        self.direct_surplus = (7 * self.direct_surplus + if is_direct { weight } else { -weight }) / 8;
    }
}

impl Tuning {
    /// The side of a cube of the hierarchy is 2 to this power.
    pub fn cube_bits(self) -> u32 {
        self.real_or_small(4, 2)
    }

    /// The same for the smallest block with a change stamp.
    pub fn stamp_bits(self) -> u32 {
        self.real_or_small(3, 0)
    }

    /// The dead ends after which iterative deepening gives up, for a goal that is this many columns away, and to
    /// which the robot's last walk had this many detours. The dearer distance maps are, the more it is worth to do
    /// without one. It is likely to succeed where their walks mostly have no detour, as in a warehouse.
    pub fn patience(self, columns: u32, detours: u32, maps: RecentMaps) -> u32 {
        let for_size = (maps.last_nodes / 2).min(4 * columns as usize) as u32;
        let for_maps =
            (columns / 2).max(for_size).saturating_add_signed(DEAD_ENDS_PER_NODE * maps.direct_surplus);
        let real = 48 + for_maps.max(columns / 8);
        if detours > 2 { 0 } else { self.real_or_small(real, columns / 2) }
    }

    /// How far a new distance map reaches beyond a robot that is this many columns from its goal. Each sidestep
    /// can use up 2, and a larger map is dearer to compute again.
    pub fn first_margin(self, columns: u32) -> u32 {
        self.real_or_small((6 + columns / 8).min(16), 2)
    }

    /// The number of goals whose latest map is kept for other robots.
    pub fn shared_maps(self) -> usize {
        self.real_or_small(4096, 4)
    }

    /// The bytes for the distance maps of a swarm, and as many again for the distances within clusters.
    pub fn cache_limit(self, robots: usize) -> usize {
        self.real_or_small((64 << 20) + robots * (8 << 10), (4 << 10) + robots * 64)
    }

    /// Fewer changes than this are followed sooner than threads could be given them.
    pub fn min_shared_changes(self) -> usize {
        self.real_or_small(16, 0)
    }

    #[inline]
    fn real_or_small<T>(self, real: T, small: T) -> T {
        if self == Self::Always { small } else { real }
    }
}
