//! All known shapes, and the limit on the memory of their tables.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use crate::locks::{get_exclusive, lock};
use crate::navigation::hierarchy::cell_set::LocalIndex;
use crate::navigation::hierarchy::shape::{IntraTable, Outline, Shape};
use crate::navigation::{SearchCounts, SearchEvent};

#[derive(Default)]
pub(super) struct Shapes {
    known: Mutex<FxHashSet<ByOutline>>,
    /// The memory of the shapes and of their tables.
    shape_bytes: AtomicUsize,
    table_bytes: AtomicUsize,
    /// Their sum after the last sweep.
    swept_bytes: usize,
    pub table_limit: usize,
}

/// A table that is shared, or that there was no room to keep.
pub(super) enum Table<'a> {
    Kept(&'a IntraTable),
    Temporary(Box<IntraTable>),
}

impl Deref for Table<'_> {
    type Target = IntraTable;

    #[inline]
    fn deref(&self) -> &IntraTable {
        match self {
            Self::Kept(table) => table,
            Self::Temporary(table) => table,
        }
    }
}

impl Shapes {
    pub fn intern(&self, outline: Outline, side: i32) -> Arc<Shape> {
        if let Some(ByOutline(shape)) = lock(&self.known).get(&outline) {
            return Arc::clone(shape);
        }
        // Other threads need not wait for this. If one is quicker, its shape is the one that counts.
        let shape = Arc::new(Shape::new(outline, side));
        let mut known = lock(&self.known);
        if known.insert(ByOutline(Arc::clone(&shape))) {
            self.shape_bytes.fetch_add(shape.bytes(), Relaxed);
        }
        known.get(&shape.outline).map_or(Arc::clone(&shape), |first| Arc::clone(&first.0))
    }

    #[inline]
    pub fn table<'a>(&self, shape: &'a Shape, from: LocalIndex, counts: &mut SearchCounts) -> Table<'a> {
        shape.note_use();
        match shape.tables[usize::from(from)].get() {
            Some(table) => Table::Kept(table),
            None => self.measure(shape, from, counts),
        }
    }

    #[cold]
    fn measure<'a>(&self, shape: &'a Shape, from: LocalIndex, counts: &mut SearchCounts) -> Table<'a> {
        counts.note(SearchEvent::TableMeasured);
        let table = shape.measure(from);
        if self.is_full() {
            return Table::Temporary(table);
        }
        Table::Kept(shape.tables[usize::from(from)].get_or_init(|| {
            self.table_bytes.fetch_add(table.bytes(), Relaxed);
            table
        }))
    }

    /// Whether the memory has doubled since the last sweep, or is at its limit.
    #[inline]
    pub fn needs_sweep(&mut self) -> bool {
        let bytes = *self.shape_bytes.get_mut() + *self.table_bytes.get_mut();
        self.is_full() || bytes > (2 * self.swept_bytes).max(self.table_limit / 8)
    }

    /// Frees the shapes that are not `in_use` by a cluster. At the limit it also sheds the tables of the shapes
    /// that no search has used since the last sweep.
    pub fn sweep(&mut self, in_use: Vec<&mut Arc<Shape>>, side: i32, counts: &mut SearchCounts) {
        let is_full = self.is_full();
        #[expect(clippy::mutable_key_type, reason = "only the outline is hashed, and it never changes")]
        let mut kept = FxHashSet::<ByOutline>::default();
        for shape in in_use {
            if let Some(ByOutline(same)) = kept.get(&shape.outline) {
                *shape = Arc::clone(same);
                continue;
            }
            if !shape.is_used.swap(false, Relaxed) && is_full && shape.table_bytes() > 0 {
                counts.note(SearchEvent::TablesShed);
                *shape = Arc::new(Shape::new(shape.outline.clone(), side));
            }
            kept.insert(ByOutline(Arc::clone(shape)));
        }
        *self.shape_bytes.get_mut() = kept.iter().map(|ByOutline(shape)| shape.bytes()).sum();
        *self.table_bytes.get_mut() = kept.iter().map(|ByOutline(shape)| shape.table_bytes()).sum();
        self.swept_bytes = *self.shape_bytes.get_mut() + *self.table_bytes.get_mut();
        *get_exclusive(&mut self.known) = kept;
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.table_bytes.load(Relaxed) >= self.table_limit
    }
}

struct ByOutline(Arc<Shape>);

impl Borrow<Outline> for ByOutline {
    fn borrow(&self) -> &Outline {
        &self.0.outline
    }
}

impl PartialEq for ByOutline {
    fn eq(&self, other: &Self) -> bool {
        self.0.outline == other.0.outline
    }
}

impl Eq for ByOutline {}

impl Hash for ByOutline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.outline.hash(state);
    }
}
