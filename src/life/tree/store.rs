//! Holds squares of cells, each distinct one once, within a limit on memory.

use super::leaf::Leaf;
use super::table::{Item, Table, mix};
use super::{LEAF_LEVEL, LOWEST_ROOT};
use crate::life::{LifeError, Rule};

/// Names a square: a leaf, a node of four smaller squares, or empty space of any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Id(u32);

impl Id {
    pub const EMPTY: Self = Self(0);
    const LEAF_BIT: u32 = 1 << 31;

    pub(super) fn new(index: usize, is_leaf: bool) -> Self {
        Self(index as u32 | if is_leaf { Self::LEAF_BIT } else { 0 })
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_BIT != 0
    }

    /// Leaves and nodes are counted apart. Both lists have an empty square at 0.
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }
}

/// Four squares in reading order.
pub type Quarters = [Id; 4];

/// Packs the quarters into one number, which is compared inline where an array would need a call.
#[inline(always)]
fn bits_of(quarters: Quarters) -> u128 {
    bytemuck::cast(quarters)
}

/// A square whose side is 2 to the power of `level`, with the plane's origin in its middle.
#[derive(Clone, Copy, Default)]
pub struct Root {
    pub id: Id,
    pub level: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub quarters: Quarters,
    /// The middle half of the node, some generations later.
    pub result: Id,
    /// How many generations later that is, as a power of two, plus 1. It is 0 if there is no result.
    pub result_step: u32,
}

impl Item for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.quarters;
        mix(u64::from(a.0) | u64::from(b.0) << 32, u64::from(c.0) | u64::from(d.0) << 32)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        bits_of(self.quarters) == bits_of(other.quarters)
    }
}

impl Item for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.words();
        mix(mix(a, b), mix(c, d))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

/// There is no room for another square.
#[derive(Clone, Copy, Debug)]
pub struct Full;

impl From<Full> for LifeError {
    fn from(_: Full) -> Self {
        Self::OutOfMemory
    }
}

pub struct Store {
    pub(super) leaves: Table<Leaf>,
    pub(super) nodes: Table<Node>,
    pub(super) most_bytes: u64,
}

impl Default for Store {
    /// Makes a store whose only limit is the machine's memory.
    fn default() -> Self {
        Self { leaves: Table::default(), nodes: Table::default(), most_bytes: u64::MAX }
    }
}

impl Store {
    #[inline(always)]
    pub fn leaf(&mut self, leaf: Leaf) -> Result<Id, Full> {
        if leaf == Leaf::default() {
            return Ok(Id::EMPTY);
        }
        let number = match self.leaves.find_or_add(leaf) {
            Some(number) => number,
            None => grow_and_add(self.spare_bytes(), &mut self.leaves, leaf)?,
        };
        Ok(Id(number | Id::LEAF_BIT))
    }

    /// Returns the square that is made of four quarters, which must be of one size.
    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Full> {
        if bits_of(quarters) == 0 {
            return Ok(Id::EMPTY);
        }
        let node = Node { quarters, ..Node::default() };
        match self.nodes.find_or_add(node) {
            Some(number) => Ok(Id(number)),
            None => grow_and_add(self.spare_bytes(), &mut self.nodes, node).map(Id),
        }
    }

    /// Joins several squares, faster than one by one.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> Result<[Id; N], Full> {
        let mut seen = 0;
        for quarters in all {
            seen |= self.nodes.peek(&Node { quarters, ..Node::default() });
        }
        std::hint::black_box(seen);
        let mut ids = [Id::EMPTY; N];
        for (id, quarters) in ids.iter_mut().zip(all) {
            *id = self.join(quarters)?;
        }
        Ok(ids)
    }

    pub(super) fn spare_bytes(&self) -> u64 {
        self.most_bytes.saturating_sub(self.leaves.bytes() + self.nodes.bytes())
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Id) -> Quarters {
        self.nodes.items[node.0 as usize].quarters
    }

    #[inline(always)]
    pub(super) fn leaf_at(&self, leaf: Id) -> &Leaf {
        &self.leaves.items[leaf.index()]
    }

    /// Returns the middle of four leaves, up to 8 generations later.
    #[inline(always)]
    pub(super) fn play_leaves(
        &mut self,
        rule: Rule,
        [a, b, c, d]: Quarters,
        generations: u32,
    ) -> Result<Id, Full> {
        let leaves = [self.leaf_at(a), self.leaf_at(b), self.leaf_at(c), self.leaf_at(d)];
        self.leaf(super::leaf::play(rule, leaves, generations))
    }

    /// Returns the square in the middle of four of this level.
    pub(super) fn middle(&mut self, quarters: Quarters, level: u32) -> Result<Id, Full> {
        if level == LEAF_LEVEL {
            return self.play_leaves(Rule::CONWAY, quarters, 0);
        }
        self.join(std::array::from_fn(|place| self.quarters(quarters[place])[3 - place]))
    }

    /// Surrounds a root with empty space, up to this level.
    pub(super) fn widened(&mut self, mut root: Root, level: u32) -> Result<Root, Full> {
        while root.level < level {
            let mut quarters = [Id::EMPTY; 4];
            for (place, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.widened_quarter(root, place)?;
            }
            root = Root { id: self.join(quarters)?, level: root.level + 1 };
        }
        Ok(root)
    }

    fn widened_quarter(&mut self, root: Root, place: usize) -> Result<Id, Full> {
        if root.level == LEAF_LEVEL {
            let mut quarters = [[0; 8]; 4];
            quarters[3 - place] = self.leaf_at(root.id).quarters()[place];
            return self.leaf(Leaf::from_quarters(quarters));
        }
        let mut quarters = [Id::EMPTY; 4];
        quarters[3 - place] = self.quarters(root.id)[place];
        self.join(quarters)
    }

    /// Gives a root the lowest level that holds its cells, down to [`LOWEST_ROOT`].
    pub(super) fn fitted(&mut self, mut root: Root) -> Result<Root, Full> {
        while root.level > LOWEST_ROOT {
            let quarters = self.quarters(root.id);
            let is_outside = |place: usize, inner: usize| {
                inner != 3 - place && self.quarters(quarters[place])[inner] != Id::EMPTY
            };
            if (0..16).any(|index| is_outside(index / 4, index % 4)) {
                break;
            }
            root = Root { id: self.middle(quarters, root.level - 1)?, level: root.level - 1 };
        }
        self.widened(root, LOWEST_ROOT)
    }

    /// Returns `onto` with the live cells of `cells`, a square of its size, made alive or dead.
    pub(super) fn painted(&mut self, onto: Id, cells: Id, alive: bool) -> Result<Id, Full> {
        if cells == Id::EMPTY {
            return Ok(onto);
        }
        if cells.is_leaf() {
            let (old, new) = (self.leaf_at(onto), self.leaf_at(cells));
            let row = |y| if alive { old.row(y) | new.row(y) } else { old.row(y) & !new.row(y) };
            return self.leaf(Leaf::from_rows(row));
        }
        let mut quarters = self.quarters(onto);
        for (quarter, cells) in quarters.iter_mut().zip(self.quarters(cells)) {
            *quarter = self.painted(*quarter, cells, alive)?;
        }
        self.join(quarters)
    }
}

#[cold]
fn grow_and_add<T: Item>(spare_bytes: u64, table: &mut Table<T>, item: T) -> Result<u32, Full> {
    if table.bytes() > spare_bytes || !table.grow() {
        return Err(Full);
    }
    table.find_or_add(item).ok_or(Full)
}
