//! All that stays the same until a rule changes. Its copies share it.

use std::sync::Arc;

use super::bands::Bands;
use super::layout::Layout;
use super::packed::Packing;
use super::phases::Phase;
use super::rules::Rules;
use super::tiled::Tiling;

pub struct Engine {
    pub rules: Rules,
    pub phases: Vec<Phase>,
    pub layout: Layout,
    pub geometry: Arc<Geometry>,
    pub bands: Bands,
}

/// How a site finds its neighbours.
pub enum Geometry {
    Packed(Box<Packing>),
    Tiled(Tiling),
}

impl Engine {
    pub fn new(rules: Rules, layout: Layout) -> Self {
        let geometry = if layout.is_packed {
            Geometry::Packed(Box::new(Packing::new(&layout)))
        } else {
            Geometry::Tiled(Tiling::new(&layout, rules.neighbours))
        };
        Self::with_geometry(rules, layout, geometry.into())
    }

    pub fn with_geometry(rules: Rules, layout: Layout, geometry: Arc<Geometry>) -> Self {
        let phases = Phase::of_turn(&rules);
        Self { bands: Bands::new(&layout, &phases), rules, phases, layout, geometry }
    }
}
