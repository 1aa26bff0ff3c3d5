//! Converts a pattern between its three forms: tiles, squares in a store, and a [`Tree`].

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{Full, Id, Root, Store};
use super::{HIGHEST_ROOT, LEAF_LEVEL, LOWEST_ROOT, PLANE, Parts, Tree, quarter_corner};
use crate::life::cells::{EMPTY, MOST_TILES, Tile};
use crate::life::{Area, Cells, LifeError, Point, out_of_memory};
use crate::machine::reserve;

/// The level of a square as large as a tile. Such a *block* lies one row lower than a tile does.
const BLOCK_LEVEL: u32 = LOWEST_ROOT - 1;

impl Tree {
    pub fn of(cells: &Cells) -> Result<Self, LifeError> {
        let mut store = Store::default();
        let root = store.add_cells(cells)?;
        store.tree(root)
    }

    /// Returns the pattern with these cells made alive or dead.
    pub fn painted(&self, cells: &Cells, alive: bool) -> Result<Self, LifeError> {
        let mut store = Store::default();
        let (old, new) = (store.add_tree(self)?, store.add_cells(cells)?);
        let level = old.level.max(new.level);
        let (old, new) = (store.widened(old, level)?, store.widened(new, level)?);
        let id = store.painted(old.id, new.id, alive)?;
        store.tree(Root { id, level })
    }

    pub fn fits_in_tiles(&self) -> bool {
        self.tiles <= MOST_TILES as u128
    }

    pub fn cells(&self) -> Result<Cells, LifeError> {
        if !self.fits_in_tiles() {
            return Err(LifeError::TooLarge);
        }
        let mut cells = Cells::default();
        self.walk(|id, (x, y), level| {
            if level == BLOCK_LEVEL {
                let mut rows = [0; 64];
                self.fill_rows(id, (0, 0), level, &mut rows);
                if rows[..63] != [0; 63] {
                    let number = cells.tile_at((x >> 6, y >> 6))?;
                    cells.tiles[number].0[1..].copy_from_slice(&rows[..63]);
                }
                cells.set_word((x, y + 63), rows[63])?;
            }
            Ok::<_, LifeError>(level > BLOCK_LEVEL)
        })?;
        Ok(cells)
    }

    fn fill_rows(&self, id: Id, (x, y): Point, level: u32, rows: &mut [u64; 64]) {
        match self.parts(id) {
            Parts::Empty => {}
            Parts::Leaf(leaf) => {
                (0..16).for_each(|row| rows[y as usize + row] |= u64::from(leaf.row(row)) << x)
            }
            Parts::Node(quarters) => {
                for (place, quarter) in quarters.into_iter().enumerate() {
                    self.fill_rows(quarter, quarter_corner((x, y), level, place), level - 1, rows);
                }
            }
        }
    }
}

impl Store {
    fn add_cells(&mut self, cells: &Cells) -> Result<Root, LifeError> {
        // Each square is listed with its position, counted in squares of its level.
        let mut squares: Vec<(Point, Id)> = Vec::new();
        reserve(&mut squares, 2 * cells.tiles.len()).map_err(out_of_memory)?;
        let tile = |place: Point| cells.numbers.get(&place).map(|&at| &cells.tiles[at as usize]);
        for (&(x, y), upper) in cells.places.iter().zip(&cells.tiles).skip(1) {
            squares.push(((x, y), self.add_block(upper, tile((x, y + 1)).unwrap_or(&EMPTY))?));
            if upper.0[0] != 0 && tile((x, y - 1)).is_none() {
                squares.push(((x, y - 1), self.add_block(&EMPTY, upper)?));
            }
        }
        squares.retain(|(_, id)| *id != Id::EMPTY);
        for level in BLOCK_LEVEL..HIGHEST_ROOT {
            if squares.iter().all(|((x, y), _)| (-1..=0).contains(x) && (-1..=0).contains(y)) {
                let mut quarters = [Id::EMPTY; 4];
                squares.iter().for_each(|&((x, y), id)| quarters[(2 * y + x + 3) as usize] = id);
                return Ok(Root { id: self.join(quarters)?, level: level + 1 });
            }
            squares = self.join_in_fours(squares)?;
        }
        Err(LifeError::TooFar)
    }

    fn join_in_fours(&mut self, mut squares: Vec<(Point, Id)>) -> Result<Vec<(Point, Id)>, Full> {
        let parent = |((x, y), _): &(Point, Id)| (x >> 1, y >> 1);
        squares.sort_unstable_by_key(parent);
        let join = |family: &[(Point, Id)]| {
            let mut quarters = [Id::EMPTY; 4];
            family.iter().for_each(|&((x, y), id)| quarters[(2 * (y & 1) + (x & 1)) as usize] = id);
            Ok((parent(&family[0]), self.join(quarters)?))
        };
        squares.chunk_by(|a, b| parent(a) == parent(b)).map(join).collect()
    }

    fn add_block(&mut self, tile: &Tile, below: &Tile) -> Result<Id, Full> {
        let rows: [u64; 64] = from_fn(|y| if y < 63 { tile.0[y + 1] } else { below.0[0] });
        self.add_rows(&rows, (0, 0), BLOCK_LEVEL)
    }

    fn add_rows(&mut self, rows: &[u64; 64], (x, y): Point, level: u32) -> Result<Id, Full> {
        if level == LEAF_LEVEL {
            return self.leaf(Leaf::from_rows(|row| (rows[y as usize + row] >> x) as u16));
        }
        let mut quarters = [Id::EMPTY; 4];
        for (place, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.add_rows(rows, quarter_corner((x, y), level, place), level - 1)?;
        }
        self.join(quarters)
    }

    pub(super) fn add_tree(&mut self, tree: &Tree) -> Result<Root, Full> {
        let mut names: [Vec<Id>; 2] = Default::default();
        reserve(&mut names[0], tree.nodes.len()).map_err(|_| Full)?;
        reserve(&mut names[1], tree.leaves.len()).map_err(|_| Full)?;
        for &leaf in &tree.leaves {
            names[1].push(self.leaf(leaf)?);
        }
        let name = |names: &[Vec<Id>; 2], id: Id| names[usize::from(id.is_leaf())][id.index()];
        names[0].push(Id::EMPTY);
        for quarters in &tree.nodes[1..] {
            let id = self.join(quarters.map(|quarter| name(&names, quarter)))?;
            names[0].push(id);
        }
        Ok(Root { id: name(&names, tree.root.id), ..tree.root })
    }

    /// Copies out the pattern under a root.
    pub fn tree(&mut self, root: Root) -> Result<Tree, LifeError> {
        let root = self.fitted(root)?;
        if root.level > HIGHEST_ROOT {
            return Err(LifeError::TooFar);
        }
        let tree = Tree {
            root,
            leaves: vec![Leaf::default()],
            nodes: vec![[Id::EMPTY; 4]],
            bounds: vec![PLANE],
            population: 0,
            tiles: 0,
        };
        let mut copier = Copier { store: self, tree, copies: FxHashMap::default() };
        let Copied { id, population, tiles } = copier.copy(root.id, root.level)?;
        Ok(Tree { root: Root { id, ..root }, population, tiles, ..copier.tree })
    }
}

struct Copier<'a> {
    store: &'a Store,
    tree: Tree,
    copies: FxHashMap<Id, Copied>,
}

#[derive(Clone, Copy, Default)]
struct Copied {
    id: Id,
    population: u128,
    tiles: u128,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id, level: u32) -> Result<Copied, LifeError> {
        if id == Id::EMPTY {
            return Ok(Copied::default());
        }
        if let Some(&copied) = self.copies.get(&id) {
            return Ok(copied);
        }
        let copied = if id.is_leaf() { self.copy_leaf(id)? } else { self.copy_node(id, level)? };
        self.copies.try_reserve(1).map_err(|_| LifeError::OutOfMemory)?;
        self.copies.insert(id, copied);
        Ok(copied)
    }

    fn copy_leaf(&mut self, id: Id) -> Result<Copied, LifeError> {
        let (leaf, leaves) = (self.store.leaf_at(id), &mut self.tree.leaves);
        reserve(leaves, 1).map_err(out_of_memory)?;
        leaves.push(*leaf);
        Ok(Copied {
            id: Id::new(leaves.len() - 1, true),
            population: leaf.population().into(),
            tiles: 0,
        })
    }

    fn copy_node(&mut self, id: Id, level: u32) -> Result<Copied, LifeError> {
        let mut quarters = self.store.quarters(id);
        let (mut population, mut tiles) = (0, u128::from(level == BLOCK_LEVEL));
        for quarter in &mut quarters {
            let copied = self.copy(*quarter, level - 1)?;
            *quarter = copied.id;
            population += copied.population;
            tiles += copied.tiles;
        }
        let tree = &mut self.tree;
        let of_quarter =
            |place| tree.bounds_of(quarters[place], quarter_corner((0, 0), level, place));
        let bounds = (0..4).filter_map(of_quarter).reduce(Area::union);
        reserve(&mut tree.nodes, 1).and(reserve(&mut tree.bounds, 1)).map_err(out_of_memory)?;
        tree.nodes.push(quarters);
        tree.bounds.extend(bounds);
        Ok(Copied { id: Id::new(tree.nodes.len() - 1, false), population, tiles })
    }
}
