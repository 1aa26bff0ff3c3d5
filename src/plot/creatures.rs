//! What creatures look like, as data: shapes for pictures, and pixel art for small cells.

use crate::colour::Rgb;
use crate::model::Model;

use Shape::{Ellipse, Line, Polygon};
use Tone::{Body, Dark, Light, Shade};

type Point = (f32, f32);

/// Shapes lie in a square with this side. The origin is at its top left.
const SIDE: f32 = 24.0;

enum Shape {
    /// Holds the centre, and the radii across and down.
    Ellipse(Point, Point),
    Polygon(&'static [Point]),
    /// Holds the width, and the points that the line joins.
    Line(f32, &'static [Point]),
}

/// A version of the species' colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Body,
    Shade,
    Light,
    /// For eyes and spots, which become holes when drawn in one colour.
    Dark,
}

pub struct Drawing {
    /// A species gets this drawing if one of these is a word of its name.
    names: &'static [&'static str],
    /// Whether the shapes give only the left half, which is mirrored.
    is_symmetric: bool,
    /// The shapes in drawing order, so the last is on top.
    shapes: &'static [(Tone, Shape)],
    /// Pixel art in three sizes, of 2, 3 and 4 rows. A pixel is a quarter of a character, so it is
    /// twice as tall as it is wide.
    pub pixel_art: [&'static [&'static str]; 3],
}

#[rustfmt::skip]
static DRAWINGS: [Drawing; 10] = [
    Drawing {
        names: &["greenfly", "blackfly", "whitefly", "aphid"],
        is_symmetric: true,
        shapes: &[
            (Shade, Line(0.9, &[(11.0, 5.0), (9.0, 2.0), (6.0, 2.0), (3.5, 5.0)])),
            (Shade, Line(1.0, &[(10.0, 10.0), (6.5, 8.5), (4.0, 10.0)])),
            (Shade, Line(1.0, &[(9.0, 13.0), (5.0, 13.0), (3.0, 15.5)])),
            (Shade, Line(1.0, &[(9.0, 16.0), (5.5, 18.0), (5.0, 21.5)])),
            (Shade, Line(1.1, &[(10.0, 19.0), (9.2, 22.3)])),
            (Body, Ellipse((12.0, 15.2), (4.9, 6.0))),
            (Body, Ellipse((12.0, 10.0), (3.3, 3.0))),
            (Body, Ellipse((12.0, 6.2), (2.6, 2.2))),
            (Dark, Ellipse((10.7, 5.9), (0.7, 0.7))),
        ],
        pixel_art: [
            &[".###.",
              "#.#.#"],
            &[".#...#.",
              "..###..",
              ".#.#.#."],
            &["..#...#..",
              "...###...",
              "..#####..",
              ".#..#..#."],
        ],
    },
    Drawing {
        names: &["ladybird", "ladybug", "beetle"],
        is_symmetric: true,
        shapes: &[
            (Shade, Line(0.9, &[(10.5, 4.0), (8.5, 1.2)])),
            (Shade, Line(1.0, &[(7.0, 10.0), (2.8, 7.2)])),
            (Shade, Line(1.0, &[(6.0, 14.0), (1.4, 14.0)])),
            (Shade, Line(1.0, &[(7.0, 18.0), (3.0, 21.2)])),
            (Shade, Ellipse((12.0, 5.8), (4.3, 3.2))),
            (Light, Ellipse((10.0, 4.6), (0.9, 0.9))),
            (Body, Ellipse((12.0, 14.2), (8.4, 8.2))),
            (Dark, Ellipse((12.0, 8.6), (1.7, 1.7))),
            (Dark, Ellipse((7.4, 12.0), (1.9, 1.9))),
            (Dark, Ellipse((8.2, 17.4), (1.8, 1.8))),
            (Dark, Polygon(&[(12.1, 12.3), (11.6, 13.5), (11.3, 22.5), (12.1, 22.5)])),
        ],
        pixel_art: [
            &[".###.",
              "#####"],
            &[".#####.",
              "##.#.##",
              ".#####."],
            &["..####...",
              ".#.##.#..",
              "#########",
              ".#.#.#..."],
        ],
    },
    Drawing {
        names: &["fish", "sardine", "herring", "cod", "minnow", "anchovy", "tuna", "salmon"],
        is_symmetric: false,
        shapes: &[
            (Shade, Polygon(&[(2.0, 6.5), (9.0, 12.0), (2.0, 17.5), (3.5, 12.0)])),
            (Shade, Polygon(&[(10.0, 9.0), (11.0, 4.5), (16.5, 8.0)])),
            (Shade, Polygon(&[(11.5, 15.0), (11.5, 19.0), (16.0, 16.0)])),
            (Body, Ellipse((14.2, 12.0), (7.8, 5.0))),
            (Dark, Ellipse((18.2, 10.9), (1.1, 1.1))),
        ],
        pixel_art: [
            &["#.##.",
              "#####"],
            &["#..##..",
              ".######",
              "#..##.."],
            &["....##...",
              "#..###.#.",
              ".########",
              "#...###.."],
        ],
    },
    Drawing {
        names: &["shark", "orca", "dolphin"],
        is_symmetric: false,
        shapes: &[
            (Shade, Polygon(&[(10.5, 14.0), (8.5, 20.0), (15.5, 15.0)])),
            (Body, Polygon(&[
                (23.7, 12.0), (19.5, 9.6), (15.0, 8.8), (9.8, 2.8), (9.8, 9.2), (5.0, 11.0),
                (0.6, 5.5), (2.2, 12.2), (0.8, 17.0), (5.0, 13.6), (10.0, 15.4), (15.0, 15.9),
                (20.5, 14.8),
            ])),
            (Light, Polygon(&[(8.0, 14.6), (21.5, 13.6), (20.5, 14.8), (15.0, 15.9), (10.0, 15.4)])),
            (Dark, Ellipse((19.0, 11.5), (0.8, 0.8))),
        ],
        pixel_art: [
            &["..#..",
              "#####"],
            &["#..#...",
              ".######",
              "#..#..."],
            &["....#....",
              "#..####..",
              ".########",
              "#...#...."],
        ],
    },
    Drawing {
        names: &["rabbit", "hare", "bunny"],
        is_symmetric: false,
        shapes: &[
            (Shade, Line(2.4, &[(18.0, 9.0), (18.3, 2.6)])),
            (Light, Ellipse((3.4, 16.5), (2.2, 2.2))),
            (Body, Line(2.5, &[(16.2, 9.0), (13.2, 3.0)])),
            (Body, Ellipse((10.8, 16.0), (6.8, 5.5))),
            (Body, Ellipse((17.7, 11.2), (4.2, 3.5))),
            (Body, Line(2.0, &[(7.5, 21.0), (13.0, 21.0)])),
            (Body, Line(2.0, &[(16.0, 15.0), (16.5, 21.0), (18.0, 21.0)])),
            (Dark, Ellipse((18.7, 10.5), (0.9, 0.9))),
        ],
        pixel_art: [
            &[".#.#.",
              ".###."],
            &[".#...#.",
              ".##.##.",
              ".#####."],
            &["..#...#..",
              "..#...#..",
              ".#######.",
              "..#####.."],
        ],
    },
    Drawing {
        names: &["fox", "wolf", "coyote", "lynx"],
        is_symmetric: true,
        shapes: &[
            (Body, Polygon(&[
                (12.1, 6.5), (9.0, 6.5), (3.0, 1.5), (3.0, 10.0), (1.2, 13.5), (12.1, 22.5),
            ])),
            (Shade, Polygon(&[(4.4, 4.6), (7.4, 7.2), (4.4, 9.0)])),
            (Light, Polygon(&[(1.2, 13.5), (8.0, 15.0), (11.2, 21.8)])),
            (Dark, Ellipse((8.2, 12.2), (1.2, 1.2))),
            (Dark, Ellipse((12.0, 20.0), (1.5, 1.2))),
        ],
        pixel_art: [
            &["##.##",
              ".###."],
            &["##...##",
              "#.###.#",
              "..###.."],
            &["##.....##",
              "#########",
              ".#.###.#.",
              "...###..."],
        ],
    },
    Drawing {
        names: &["moth", "butterfly"],
        is_symmetric: true,
        shapes: &[
            (Shade, Line(0.8, &[(11.5, 6.0), (9.0, 2.0)])),
            (Shade, Ellipse((7.8, 16.6), (4.2, 4.2))),
            (Body, Polygon(&[(12.0, 9.0), (5.0, 4.6), (0.8, 5.0), (2.2, 12.6), (12.0, 14.0)])),
            (Body, Ellipse((12.0, 12.6), (1.8, 7.4))),
            (Dark, Ellipse((5.2, 9.0), (1.2, 1.2))),
        ],
        pixel_art: [
            &["##.##",
              "#####"],
            &["##...##",
              "#######",
              ".##.##."],
            &["###...###",
              "####.####",
              ".#######.",
              ".###.###."],
        ],
    },
    Drawing {
        names: &["bird", "robin", "thrush", "sparrow", "finch", "hawk"],
        is_symmetric: false,
        shapes: &[
            (Shade, Line(0.9, &[(11.0, 17.0), (11.0, 22.0), (13.5, 22.0)])),
            (Shade, Polygon(&[(0.8, 7.5), (9.0, 11.0), (7.0, 16.0)])),
            (Light, Polygon(&[(19.5, 5.6), (23.8, 7.4), (19.5, 9.0)])),
            (Body, Ellipse((12.2, 13.2), (7.0, 5.4))),
            (Body, Ellipse((16.6, 7.2), (3.8, 3.8))),
            (Dark, Ellipse((17.6, 6.4), (0.9, 0.9))),
        ],
        pixel_art: [
            &["#..##",
              ".###."],
            &["#...###",
              ".#####.",
              "...#..."],
            &[".....###.",
              "##.######",
              ".######..",
              "...#.#..."],
        ],
    },
    Drawing {
        names: &["wasp", "bee", "hornet"],
        is_symmetric: true,
        shapes: &[
            (Shade, Line(0.8, &[(11.2, 4.0), (8.5, 1.0)])),
            (Light, Polygon(&[(10.5, 8.6), (3.5, 6.5), (0.8, 9.0), (3.0, 12.5), (10.5, 10.6)])),
            (Body, Ellipse((12.0, 4.8), (2.6, 2.1))),
            (Body, Ellipse((12.0, 9.6), (2.8, 3.2))),
            (Body, Ellipse((12.0, 17.4), (3.9, 5.6))),
            (Dark, Line(1.2, &[(8.8, 15.6), (12.0, 15.6)])),
            (Dark, Line(1.2, &[(8.9, 19.0), (12.0, 19.0)])),
        ],
        pixel_art: [
            &["#####",
              "..#.."],
            &["##.#.##",
              "..###..",
              "...#..."],
            &["###.#.###",
              "..#####..",
              "...###...",
              "....#...."],
        ],
    },
    Drawing {
        names: &["tree", "pine", "fir", "spruce", "oak"],
        is_symmetric: true,
        shapes: &[
            (Shade, Line(2.6, &[(12.0, 18.0), (12.0, 22.0)])),
            (Body, Polygon(&[
                (12.1, 1.0), (6.5, 8.0), (9.0, 8.0), (4.2, 13.5), (7.0, 13.5), (2.0, 19.0), (12.1, 19.0),
            ])),
        ],
        pixel_art: [
            &["..#..",
              ".###."],
            &["...#...",
              ".#####.",
              "...#..."],
            &["....#....",
              "..#####..",
              ".#######.",
              "....#...."],
        ],
    },
];

#[rustfmt::skip]
static GENERIC: Drawing = Drawing {
    names: &[],
    is_symmetric: true,
    shapes: &[
        (Shade, Ellipse((8.0, 19.8), (2.6, 1.7))),
        (Body, Ellipse((12.0, 11.8), (8.4, 8.0))),
        (Dark, Ellipse((8.8, 10.0), (1.3, 1.7))),
    ],
    pixel_art: [
        &[".###.",
          ".###."],
        &["..###..",
          ".#.#.#.",
          ".#####."],
        &["..#####..",
          ".#.###.#.",
          ".#######.",
          "..#...#.."],
    ],
};

impl Tone {
    pub fn of(self, body: Rgb) -> Rgb {
        match self {
            Body => body,
            Shade => body.towards(Rgb(0, 0, 0), 0.22),
            Light => body.towards(Rgb(255, 255, 255), 0.8),
            Dark => Rgb(14, 14, 14),
        }
    }
}

impl Drawing {
    /// Chooses a species' drawing by its name. A mutant whose name matches none is drawn as the
    /// species that it comes from.
    pub fn of(model: &Model, species: usize) -> &'static Self {
        let ancestors = model.species.iter().filter(|other| other.mutates_to == Some(species));
        let mut candidates = [&model.species[species]].into_iter().chain(ancestors);
        candidates.find_map(|species| Self::named(&species.name)).unwrap_or(&GENERIC)
    }

    /// The last word counts first, so that a "Fox shark" is a shark.
    fn named(name: &str) -> Option<&'static Self> {
        name.to_lowercase().rsplit(|letter: char| !letter.is_alphabetic()).find_map(|word| {
            let singular = word.strip_suffix('s').unwrap_or(word);
            DRAWINGS.iter().find(|drawing| drawing.names.contains(&singular))
        })
    }

    /// The tone at a point of the drawing's square, whose sides run from 0 to 1.
    pub fn tone_at(&self, x: f32, y: f32) -> Option<Tone> {
        let x = if self.is_symmetric { x.min(1.0 - x) } else { x };
        let shape = self.shapes.iter().rfind(|(_, shape)| shape.contains((x * SIDE, y * SIDE)));
        shape.map(|(tone, _)| *tone)
    }
}

impl Shape {
    fn contains(&self, (x, y): Point) -> bool {
        match *self {
            Ellipse(centre, radii) => {
                ((x - centre.0) / radii.0).powi(2) + ((y - centre.1) / radii.1).powi(2) <= 1.0
            }
            Polygon(corners) => {
                // A ray from a point inside crosses an odd number of sides.
                let crosses = |(a, b): &(&Point, &Point)| {
                    (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)
                };
                corners.iter().zip(corners.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
            }
            Line(width, points) => points.windows(2).any(|ends| {
                let (along, to_point) = (
                    (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1),
                    (x - ends[0].0, y - ends[0].1),
                );
                let share = (to_point.0 * along.0 + to_point.1 * along.1)
                    / (along.0.powi(2) + along.1.powi(2));
                let share = share.clamp(0.0, 1.0);
                let away = (to_point.0 - share * along.0, to_point.1 - share * along.1);
                away.0.powi(2) + away.1.powi(2) <= (width / 2.0).powi(2)
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_is_chosen_by_a_whole_word_of_the_name() {
        let first_name = |name| Drawing::named(name).map(|drawing| drawing.names[0]);
        assert_eq!(
            ["Pea APHIDS", "Fox shark", "Two-spot ladybird", "Starfish"].map(first_name),
            [Some("greenfly"), Some("shark"), Some("ladybird"), None]
        );
        let resistance = Model::preset("resistance").unwrap();
        assert_eq!(Drawing::of(&resistance, 1).names[0], "greenfly");
    }

    #[test]
    fn every_drawing_has_its_body_in_the_middle_and_pixel_art_that_fits_its_cell() {
        for drawing in DRAWINGS.iter().chain([&GENERIC]) {
            assert_eq!((drawing.tone_at(0.5, 0.5), drawing.tone_at(0.0, 0.0)), (Some(Body), None));
            for (rows, art) in (2..).zip(drawing.pixel_art) {
                assert!(art.len() == rows && art.iter().all(|row| row.len() == 2 * rows + 1));
            }
        }
    }
}
