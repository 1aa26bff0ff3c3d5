//! A pattern with its rule, its edges and its generation, in the form of either engine.

use std::sync::Arc;

use super::{Area, Board, Cells, Edges, LifeError, Point, Rule, Squares, Tree};
use crate::grid::Size;

pub enum Universe {
    Tiles(Box<Board>),
    /// Only an unbounded plane takes this form.
    Tree {
        tree: Arc<Tree>,
        rule: Rule,
        generation: u64,
    },
}

impl From<Board> for Universe {
    fn from(board: Board) -> Self {
        Self::Tiles(Box::new(board))
    }
}

impl Universe {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Tiles(board) => board.rule(),
            Self::Tree { rule, .. } => *rule,
        }
    }

    pub fn edges(&self) -> Edges {
        match self {
            Self::Tiles(board) => board.edges(),
            Self::Tree { .. } => Edges::None,
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Tiles(board) => board.generation,
            Self::Tree { generation, .. } => *generation,
        }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Tiles(board) => board.cells().population().into(),
            Self::Tree { tree, .. } => tree.population(),
        }
    }

    /// Returns the smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        match self {
            Self::Tiles(board) => board.cells().bounds(),
            Self::Tree { tree, .. } => tree.bounds(),
        }
    }

    /// Returns the whole board, or the part of a plane that has life.
    pub fn area(&self) -> Area {
        self.edges().area_around(|| self.bounds())
    }

    /// Returns whether each of the squares has life, row by row.
    pub fn sample(&self, squares: Squares) -> Vec<bool> {
        match self {
            Self::Tiles(board) => board.cells().sample(squares),
            Self::Tree { tree, .. } => tree.sample(squares),
        }
    }

    pub fn is_alive(&self, point: Point) -> bool {
        self.sample(Squares { corner: point, count: Size::new(1, 1), side: 1 })[0]
    }

    /// Returns the live cells within an area, or `None` if there are more than `most`.
    pub fn cells_in(&self, area: Area, most: u64) -> Result<Option<Cells>, LifeError> {
        match self {
            Self::Tiles(board) => board.cells().cells_in(area, most),
            Self::Tree { tree, .. } => tree.cells_in(area, most),
        }
    }

    /// Makes these cells alive or dead, apart from any that are where no cell can live.
    pub fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), LifeError> {
        match self {
            Self::Tiles(board) => cells.live().try_for_each(|point| board.set(point, alive)),
            Self::Tree { tree, .. } => tree.painted(cells, alive).map(|new| *tree = Arc::new(new)),
        }
    }

    /// Returns the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Tiles(board) => board.cells().bytes(),
            Self::Tree { tree, .. } => tree.bytes(),
        }
    }

    /// Copies the universe, or fails instead of aborting when memory is short.
    pub fn try_clone(&self) -> Result<Self, LifeError> {
        self.try_clone_as(self.rule(), self.edges())
    }

    /// Copies the cells under another rule, or with no edges.
    pub fn try_clone_as(&self, rule: Rule, edges: Edges) -> Result<Self, LifeError> {
        let generation = self.generation();
        Ok(match self {
            Self::Tiles(board) => {
                Board::new(board.cells().try_clone()?, rule, edges).at(generation).into()
            }
            Self::Tree { tree, .. } => Self::Tree { tree: tree.clone(), rule, generation },
        })
    }

    /// Calls `look` with the cells as tiles, converting a copy if they are a tree.
    pub fn with_tiles<T, E: From<LifeError>>(
        &self,
        look: impl FnOnce(&Board) -> Result<T, E>,
    ) -> Result<T, E> {
        match self {
            Self::Tiles(board) => look(board),
            Self::Tree { tree, rule, generation } => look(&board_of(tree, *rule, *generation)?),
        }
    }

    /// Calls `look` with a set of cells that includes all those within an area, and perhaps others.
    pub fn with_cells_near<T, E: From<LifeError>>(
        &self,
        area: Area,
        look: impl FnOnce(&Cells) -> Result<T, E>,
    ) -> Result<T, E> {
        match self {
            Self::Tiles(board) => look(board.cells()),
            Self::Tree { tree, .. } => look(&tree.cells_in(area, u64::MAX)?.unwrap_or_default()),
        }
    }

    /// Changes the form to a tree. The universe must have no edges.
    pub fn make_tree(&mut self) -> Result<Arc<Tree>, LifeError> {
        let (tree, rule, generation) = (self.tree()?, self.rule(), self.generation());
        *self = Self::Tree { tree: tree.clone(), rule, generation };
        Ok(tree)
    }

    /// Changes the form to tiles.
    pub fn make_tiles(&mut self) -> Result<&mut Board, LifeError> {
        match self {
            Self::Tiles(board) => Ok(board),
            Self::Tree { tree, rule, generation } => {
                *self = board_of(tree, *rule, *generation)?.into();
                self.make_tiles()
            }
        }
    }

    /// Returns the cells as a tree, and leaves the form as it is.
    pub fn tree(&self) -> Result<Arc<Tree>, LifeError> {
        match self {
            Self::Tiles(board) => Tree::of(board.cells()).map(Arc::new),
            Self::Tree { tree, .. } => Ok(tree.clone()),
        }
    }
}

fn board_of(tree: &Tree, rule: Rule, generation: u64) -> Result<Board, LifeError> {
    Ok(Board::new(tree.cells()?, rule, Edges::None).at(generation))
}
