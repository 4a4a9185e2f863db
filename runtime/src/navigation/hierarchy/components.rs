//! Connected components: sets of clusters that no move leaves. No walk leads into one or out of it.
//!
//! A search that has run out of clusters to enter has found one. A new move out of a component changes the
//! moves of one of its clusters, and dropping that cluster ends the component.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashSet;

use crate::navigation::hierarchy::cluster::Cluster;

/// The lock also covers the clusters' labels, so that no thread sees a component that is half labelled.
#[derive(Default)]
pub(super) struct Components {
    labels: RwLock<ComponentLabels>,
    has_any: AtomicBool,
}

#[derive(Default)]
struct ComponentLabels {
    valid: FxHashSet<u64>,
    latest: u64,
}

impl Components {
    /// Makes a component of some clusters. It replaces those that they were in.
    pub fn add<'a>(&self, clusters: impl Iterator<Item = &'a Cluster>) {
        let mut labels = self.labels.write().unwrap_or_else(PoisonError::into_inner);
        labels.latest += 1;
        let label = labels.latest;
        for cluster in clusters {
            labels.valid.remove(&cluster.component.swap(label, Relaxed));
        }
        labels.valid.insert(label);
        self.has_any.store(true, Relaxed);
    }

    /// Whether no search has ever found one.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_any.load(Relaxed)
    }

    pub fn end_that_of(&mut self, cluster: &Cluster) {
        self.labels
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .valid
            .remove(&cluster.component.load(Relaxed));
    }

    /// Whether it is known that no walk joins one cell to any of some others. Each is given by its cluster,
    /// if that has been built.
    pub fn are_apart<'a>(
        &self,
        one: Option<&Cluster>,
        mut others: impl Iterator<Item = Option<&'a Cluster>> + Clone,
    ) -> bool {
        // Nearly all searches are within one component, and need not take the lock.
        let last_label = |cluster: Option<&Cluster>| cluster.map_or(0, |it| it.component.load(Relaxed));
        if others.clone().any(|other| last_label(other) == last_label(one)) {
            return false;
        }
        let labels = self.labels.read().unwrap_or_else(PoisonError::into_inner);
        let label = |cluster: Option<&Cluster>| labels.valid.get(&cluster?.component.load(Relaxed));
        others.all(|other| label(one) != label(other))
    }
}
