//! Keeping a report short, however large the swarm.

/// The most robots that a sentence names.
pub(super) const MAX_NAMED: usize = 4;

/// The jams or the groups that a report has no room for.
pub(crate) struct OmittedGroups {
    pub groups: u64,
    pub robots: u64,
}

impl OmittedGroups {
    /// From the number of robots in each, if there are any.
    pub(super) fn of(sizes: impl ExactSizeIterator<Item = u64>) -> Option<Self> {
        let groups = sizes.len() as u64;
        (groups > 0).then(|| Self { groups, robots: sizes.sum() })
    }
}
