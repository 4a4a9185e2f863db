//! The cells of a world.

use std::ops::Range;

use crate::world::column_view::ColumnView;
use crate::world::{Cell, CellIndex, Grid, Point, WorldError, each_way};

/// A box of cells. Fill one, then make a [`World`](crate::World) of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub(crate) grid: Grid,
    /// Column by column, unlike other tables, since every rule reads a few cells above one another.
    pub(super) cells: Vec<Cell>,
}

impl Terrain {
    /// An empty box with that many cells along x, y and z.
    pub fn new(size: [u64; 3]) -> Result<Self, WorldError> {
        let grid = Grid::new(size)?;
        let mut cells = table(&grid)?;
        let height = grid.size[2] as usize;
        let mut border_start = 0;
        for row in grid.ground_rows() {
            cells[border_start..row.start as usize * height].fill(Cell::Ground);
            border_start = row.end as usize * height;
        }
        cells[border_start..].fill(Cell::Ground);
        Ok(Self { grid, cells })
    }

    /// These cells, repeated that many times along x and y.
    pub(crate) fn repeated(self, times: [u32; 2]) -> Result<Self, WorldError> {
        if times == [1, 1] {
            return Ok(self);
        }
        let [width, depth, height] = self.size().map(u64::from);
        let [columns, rows] = times.map(u64::from);
        let mut whole = Self::new([width * columns, depth * rows, height])?;
        let cells_of =
            |row: Range<u32>| row.start as usize * height as usize..row.end as usize * height as usize;
        let tile_rows: Vec<_> = self.grid.ground_rows().map(|row| &self.cells[cells_of(row)]).collect();
        for (row, &tile_row) in whole.grid.ground_rows().zip(tile_rows.iter().cycle()) {
            // Rows of air are left unwritten, and so take no memory.
            if tile_row.iter().any(|&cell| cell != Cell::Empty) {
                for copy in whole.cells[cells_of(row)].chunks_mut(tile_row.len()) {
                    copy.copy_from_slice(tile_row);
                }
            }
        }
        Ok(whole)
    }

    /// The number of cells along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.grid.size
    }

    /// What a cell holds, or `None` outside the box.
    pub fn get(&self, point: Point) -> Option<Cell> {
        self.grid.cell_index(point).map(|cell_index| self.at(cell_index))
    }

    /// Replaces what a cell holds.
    pub fn set(&mut self, point: Point, cell: Cell) -> Result<(), WorldError> {
        let cell_index = self.place_for(point, cell)?;
        let place = self.all().place_of(cell_index);
        self.cells[place] = cell;
        Ok(())
    }

    /// Every cell that is not empty, ordered by `(z, y, x)`.
    pub fn contents(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.filled().map(|(cell_index, cell)| (self.grid.point(cell_index), cell))
    }

    /// Whether a robot could stand at this point.
    pub fn is_standing_cell(&self, point: Point) -> bool {
        self.grid.cell_index(point).is_some_and(|cell_index| self.is_standing(cell_index))
    }

    pub(super) fn place_for(&self, point: Point, cell: Cell) -> Result<CellIndex, WorldError> {
        if !cell.is_possible() {
            return Err(WorldError::ImpossibleUnits(point));
        }
        self.grid.cell_index(point).ok_or(WorldError::Outside(point))
    }

    /// The cells that are not empty, lowest index first.
    pub fn filled(&self) -> impl Iterator<Item = (CellIndex, Cell)> + use<> {
        let mut filled = Vec::new();
        self.filled_by_columns().for_each(|entry| filled.push(entry));
        filled.sort_unstable_by_key(|&(cell_index, _)| cell_index);
        filled.into_iter()
    }

    /// The same cells, column by column, which takes no sorting.
    pub fn filled_by_columns(&self) -> impl Iterator<Item = (CellIndex, Cell)> {
        self.grid.ground_rows().flatten().flat_map(move |foot| {
            let cells = (0..).zip(self.all().column(foot)).filter(|(_, cell)| !matches!(cell, Cell::Empty));
            cells.map(move |(z, &cell)| (self.grid.above(CellIndex(foot), z), cell))
        })
    }

    /// Every column, those of the border included, with its lowest cell.
    pub(super) fn columns(&self) -> impl Iterator<Item = (CellIndex, &[Cell])> {
        (0..).map(CellIndex).zip(self.cells.chunks(self.grid.size[2] as usize))
    }

    /// Everything outside the box counts as ground.
    #[inline]
    pub fn at(&self, cell_index: CellIndex) -> Cell {
        self.all().at(cell_index)
    }

    /// Whether a robot could stand in a cell.
    #[inline]
    pub fn is_standing(&self, cell_index: CellIndex) -> bool {
        self.column_view(cell_index).is_standing()
    }

    /// The facing stack of a robot that looks into `ahead`.
    #[inline]
    pub fn facing_stack(&self, ahead: CellIndex) -> Option<CellIndex> {
        self.column_view(ahead).facing_stack().map(|rise| self.grid.above(ahead, rise))
    }

    #[inline(always)]
    fn column_view(&self, cell_index: CellIndex) -> ColumnView<'_> {
        self.all().column_view(cell_index)
    }

    #[inline(always)]
    pub(super) fn all(&self) -> Columns<'_> {
        Columns::new(&self.grid, 0, &self.cells)
    }
}

/// The cells of some whole rows, column by column.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub grid: &'a Grid,
    first_foot: u32,
    cells: &'a [Cell],
}

impl<'a> Columns<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, first_foot: u32, cells: &'a [Cell]) -> Self {
        Self { grid, first_foot, cells }
    }

    #[inline]
    pub fn at(self, cell_index: CellIndex) -> Cell {
        self.column_view(cell_index).at(0)
    }

    /// Where a cell is among the cells, if it is one of them.
    #[inline]
    pub fn place_of(self, cell_index: CellIndex) -> usize {
        let (z, foot) = self.grid.layer.divide(cell_index.0);
        foot.wrapping_sub(self.first_foot).wrapping_mul(self.grid.size[2]).wrapping_add(z) as usize
    }

    #[inline(always)]
    pub fn column_view(self, cell_index: CellIndex) -> ColumnView<'a> {
        let (z, foot) = self.grid.layer.divide(cell_index.0);
        ColumnView { cells: self.column(foot), z: z as i32 }
    }

    /// The column of a cell inside the box, and the neighbouring one in each direction.
    #[inline(always)]
    pub fn column_views(self, cell_index: CellIndex) -> (ColumnView<'a>, [ColumnView<'a>; 4]) {
        let (foot, here) = (CellIndex(self.grid.foot(cell_index)), self.column_view(cell_index));
        (here, each_way(|way| ColumnView { cells: self.column(self.grid.beside(foot, way).0), ..here }))
    }

    #[inline(always)]
    fn column(self, foot: u32) -> &'a [Cell] {
        let height = self.grid.size[2] as usize;
        &self.cells[(foot - self.first_foot) as usize * height..][..height]
    }
}

/// A zeroed entry for each cell. The system backs only the pages that get written.
pub(super) fn table<T: bytemuck::Zeroable>(grid: &Grid) -> Result<Vec<T>, WorldError> {
    bytemuck::try_zeroed_vec(grid.cell_count()).map_err(|()| WorldError::OutOfMemory)
}
