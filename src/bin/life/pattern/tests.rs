use rand::{RngExt, SeedableRng};

use super::*;

const GLIDER: [Point; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const WRITTEN: [&str; 13] = [
    "txt", "golf", "golfr", "png", "csv", "npy", "rle", "cells", "lif", "mc", "rle.gz", "lif.gz",
    "mc.gz",
];

fn read(extension: &str, bytes: impl AsRef<[u8]>) -> Result<Pattern> {
    Format::of(&format!("a.{extension}")).unwrap().read(bytes.as_ref(), false)
}

fn written(extension: &str, points: &[Point], edges: Edges) -> Vec<u8> {
    let (mut board, mut bytes) = (Board::new(Cells::default(), Rule::CONWAY, edges), Vec::new());
    points.iter().for_each(|&point| board.set(point, true).unwrap());
    Format::of(&format!("a.{extension}")).unwrap().write(&mut bytes, &board.into()).unwrap();
    bytes
}

fn live(pattern: &Pattern) -> Vec<Point> {
    match &pattern.tree {
        Some(tree) => tree.cells().unwrap().live().collect(),
        None => pattern.cells.live().collect(),
    }
}

#[test]
fn a_board_keeps_its_size_and_its_cells_places_in_every_format() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for side in [1, 7, 130] {
        let size = Size::new(side, side);
        let points: Vec<Point> = size
            .positions()
            .filter(|at| at.x > 1 && at.y > 2 && random.random_bool(0.6))
            .map(|at| (at.x.into(), at.y.into()))
            .collect();
        for extension in WRITTEN {
            let pattern = read(extension, written(extension, &points, Edges::Dead(size))).unwrap();
            assert!(
                pattern.edges == Edges::Dead(size) && live(&pattern) == points,
                "{extension} {side}"
            );
        }
    }
    for edges in [Edges::Wrap(Size::new(9, 6)), Edges::Frame(Size::new(9, 6))] {
        for extension in ["rle", "cells", "lif", "mc"] {
            let pattern = read(extension, written(extension, &[(7, 4)], edges)).unwrap();
            assert_eq!((pattern.edges, live(&pattern)), (edges, vec![(7, 4)]));
        }
    }
}

#[test]
fn a_plane_gets_its_bounding_box_or_keeps_its_position() {
    let far = GLIDER.map(|(x, y)| (x - 65, y + 200_000));
    let text = |extension| String::from_utf8(written(extension, &far, Edges::None)).unwrap();
    assert_eq!(text("txt"), "3 3\n1 0\n2 1\n0 2\n1 2\n2 2\n");
    assert_eq!(text("golf"), "3\n1\n5\n6\n7\n8\n");
    assert_eq!(text("rle"), "#CXRLE Pos=-65,200000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(live(&read("rle", text("rle")).unwrap()), far);
    for extension in ["rle", "lif", "mc"] {
        let corner = GLIDER.map(|(x, y)| (x + PLANE.corner.0, y + PLANE.last().1 - 2));
        let pattern = read(extension, written(extension, &corner, Edges::None)).unwrap();
        assert_eq!(live(&pattern), corner, "{extension}");
    }
}

#[test]
fn a_macrocell_file_has_its_cells_where_golly_has_them() {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    for text in [
        "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$**$\n**$\n4 0 1 0 2\n",
        "\u{feff}[M2]\r\n#G 99\r\n#C A block\r\n\r\n $$$$$$$** \r\n**$$$\r\n4\t0 1  0 2",
        "[M2]\n$$$....**$....**$\n",
        "[M2]\n1 0 0 1 1\n1 1 1 0 0\n2 0 1 0 2\n",
    ] {
        for extension in ["mc", "rle"] {
            let pattern = read(extension, text).unwrap();
            assert_eq!((live(&pattern), pattern.note), (block.to_vec(), None), "{text}");
        }
    }
    assert_eq!(live(&read("mc", "[M2]\n").unwrap()), []);
}

#[test]
fn a_macrocell_file_that_is_cut_short_or_too_wide_is_not_taken_silently() {
    let whole = written("mc", &[(-100, -100), (100, 100)], Edges::None);
    let lines: Vec<&str> = str::from_utf8(&whole).unwrap().lines().collect();
    let note = read("mc", lines[..lines.len() - 1].join("\n")).unwrap().note;
    assert!(note.unwrap().contains("may be cut short"));

    let solid = |top: u32| {
        let nodes = (4..=top).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
        read("mc", format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>()))
    };
    assert_eq!(solid(62).unwrap().tree.unwrap().population(), 1 << 124);
    assert!(solid(63).err().unwrap().to_string().contains("2^61 cells from the origin"));
}

#[test]
fn pasted_text_is_a_pattern_only_if_it_looks_like_one() {
    for text in [
        "#N Glider\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r",
        "Try this:\n```\n    x = 3, y = 3\n    bo$2bo$\n    3o!\n```\nIt glides.",
        "bo$2bo$3o!",
        "!Name: Glider\r\n.O\r\n..O\r\nOOO\r\n",
        "\n  .*.\n  ..*\n  ***",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2b o$3o!",
    ] {
        assert_eq!(live(&read_pasted(text).unwrap().unwrap()), GLIDER, "{text}");
    }
    for text in ["", "scored\r\r", "boo!", "O", "...", "x = 3", "2024", "Hello!", "cost: 3$", "oo"]
    {
        assert!(read_pasted(text).unwrap().is_none(), "{text}");
    }
    assert!(read_pasted("x = 3, y = 3\nbo$2b?$3o!").is_err());
}

#[test]
fn patterns_are_read_as_people_bring_them() {
    for (extension, text) in [
        ("rle", "#N Glider\r\n\r\nx = 3, y = 3, rule = 23/3\r\nbob$2bo$3o! by someone\r\n99o"),
        ("rle", "x=1,y=1\rbo$2b\ro$3\ro"),
        ("rle", "bo$2bo$3o!"),
        ("rle.gz", "\u{feff}x = 3, y = 3, rule = Life\n.A$2.A$3A!"),
        ("rle", "x = 3, y = 3, rule = B3/S23:T3,3\nbo$2bo$3o!"),
        ("rle", "#CXRLE Pos=-2,-2 Gen=7\nx = 3, y = 3, rule = B3/S23:P5,4\nbo$2bo$3o!"),
        ("lif", "#C really RLE\nx = 3, y = 3\nbo$2bo$3o!"),
        ("lif", "#Life 1.05\n#D x = 1\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n"),
        ("lif", "#Life 1.06\r\n1 0\r\n2 1\r\n0 2\r\n1 2\r\n2 2"),
        ("cells", "!Name: Glider\n!\n.O\n..O \nOOO\n\n"),
        ("txt", "# a glider\n3 3   ##size\n1\t0\n2,1\n\n0 2 # tail\n1.0 2.0\n2 2\n2 2"),
        ("golf", "3:1,5,6,7,8"),
        ("golfr", "3\n0,1\n\n1,5,6,7,8,\n"),
        ("csv", "# saved\n0.0e+00 1.0e+00 0.0e+00\n0 0 1\n1 1 1\n"),
        ("csv", "\u{feff}0;1,0;0\r\nFALSE;0;TRUE\r\n\"1\";1;1\r\n;;\r\n"),
    ] {
        assert_eq!(live(&read(extension, text).unwrap()), GLIDER, "{text}");
    }
    assert_eq!(live(&read("rle", "o1\n2$o!").unwrap()), [(0, 0), (0, 12)]);
}

#[test]
fn a_rule_in_a_comment_is_played_or_refused_and_prose_is_neither() {
    let rule = |comment: &str| {
        let [cells, lif] = [("cells", "!\n!"), ("lif", "#Life 1.05\n#D ")].map(|(end, start)| {
            let rule = read(end, format!("{start}{comment}\n.*\n")).unwrap().rule;
            rule.map(|rule| rule.map_or_else(|fault| fault.to_string(), |rule| rule.to_string()))
        });
        assert_eq!(cells, lif);
        cells
    };
    for comment in ["Rule B36/S23", "rule=23/36", "Rule: B36/S23 (HighLife)", "Rule: HighLife"] {
        assert_eq!(rule(comment).unwrap(), "B36/S23");
    }
    for comment in ["Rule: B2-a/S12", "Rule b03s23", "Rule: 345/2/4", "Rule: LifeHistory"] {
        assert!(rule(comment).unwrap().starts_with("line 2: the rule '"), "{comment}");
    }
    for comment in ["Rule 110", "Rule: unknown", "Rule B36/S23 has one too", "Ruler: 1/2"] {
        assert_eq!(rule(comment), None);
    }
}

#[test]
fn numpy_matrices_of_any_type_and_order_are_read() {
    let header = "{'descr': '>f4', 'fortran_order': True, 'shape': (2, 3), }\n";
    let values = [0.0_f32, 1.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_be_bytes).concat();
    let pattern = read(
        "npy",
        [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &values].concat(),
    )
    .unwrap();
    assert_eq!(
        (pattern.edges, live(&pattern)),
        (Edges::Dead(Size::new(3, 2)), vec![(2, 0), (0, 1)])
    );
}

#[test]
fn an_image_is_alive_where_it_looks_light() {
    let pixels: [[u16; 4]; 5] = [
        [0xffff; 4],
        [0xffff, 0xffff, 0xffff, 0],
        [0, 0, 0xffff, 0xffff],
        [0x8080, 0x8080, 0x8080, 0xffff],
        [0x7f7f, 0x7f7f, 0x7f7f, 0xffff],
    ];
    let mut png = std::io::Cursor::new(Vec::new());
    let image =
        ::image::ImageBuffer::<::image::Rgba<u16>, _>::from_raw(5, 1, pixels.concat()).unwrap();
    image.write_to(&mut png, ::image::ImageFormat::Png).unwrap();
    let columns = |invert| {
        Format::of("a.jpg")
            .unwrap()
            .read(&png.get_ref()[..], invert)
            .unwrap()
            .cells
            .live()
            .map(|point| point.0)
            .collect::<Vec<_>>()
    };
    assert_eq!([columns(false), columns(true)], [[0, 3], [2, 4]]);
}

#[test]
fn faults_are_named_with_their_lines() {
    let long = format!("5 5\n{}5 1\n{0}", "1 1\n".repeat(9));
    for (extension, text, message) in [
        ("txt", &*long, "line 11: the cell 5 1 is outside the 5x5 board"),
        ("txt", "5 5\n1 2 3\n", "line 2: expected two numbers"),
        ("txt", "0 5\n", "line 1: a board cannot be 0x5"),
        ("golf", "3\n9\n", "line 2: the cell 9 is outside"),
        ("csv", "0,1\n0,2\n", "line 2: column 2: '2' is not 0 or 1"),
        ("csv", "0,1\n0\n", "line 2: the row has 1 cells"),
        ("rle", "x = 2, y = 1, rule = B3/S23:T2,1\n3o!", "line 2: the cell 2 0 is outside"),
        ("rle", "x = 2, y = 1, rule = B3/S23:K4*,4\no!", "Klein bottle"),
        ("rle", "x = 2, y = 1, rule = 345/2/4\nAB!", "multi-state"),
        ("mc", "4 0 0 0 0\n", "does not start with [M2]"),
        ("mc", "[M2]\n*$\n4 1 0 0 2\n", "line 3: it names square 2, but follows only 1 square"),
        ("mc", "[M2]\n*$\n4 1 0 0 -1\n", "line 3: it names square -1"),
        ("mc", "[M2]\n*$\n5 1 0 0 0\n", "line 3: square 1 is of level 3"),
        ("mc", "[M2]\n*$\n4 1 0\n", "line 3: expected a level and four quarters"),
        ("mc", "[M2]\n*$\n4 1 0 0 0 0\n", "line 3: expected a level and four quarters"),
        ("mc", "[M2]\n*$\n4000 0 0 0 0\n", "line 3: a square's level must be from 1 to 1,000"),
        ("mc", "[M2]\n*********$\n", "line 2: a square of . and * can be at most 8x8"),
        ("mc", "[M2]\n.*o$\n", "line 2: 'o' does not belong"),
        ("mc", "[M2]\n1 0 0 2 0\n", "line 2: 2 is a cell of a multi-state pattern"),
        ("mc", "[M2]\n#R WireWorld\n1 0 0 2 0\n", "line 2: the rule 'WireWorld'"),
        ("mc", "[M2]\n#R B3/S23:T4,4\n*$\n", "the cell -2 -1 is outside the 4x4 board"),
        ("mc", "[M2]\n*$\n[M2]\n*$\n", "line 3: a second pattern"),
        ("mc", "[M2]\n#FRAMES 2 0 1\n", "timeline"),
        ("rle", "9000000000o!", "line 1: a count is over"),
        ("rle", "900000000o!", "too large"),
        ("rle", "3o$2", "cut short"),
        ("cells", ".O\n.?\n", "line 2: '?' is not a cell"),
        ("png", "text", "not a whole PNG"),
    ] {
        let error = format!("{:#}", read(extension, text).err().unwrap());
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn mangled_files_never_panic() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(2);
    for extension in WRITTEN {
        let (sample, mut refused) =
            (written(extension, &GLIDER, Edges::Wrap(Size::new(12, 12))), 0);
        for _ in 0..600 {
            let mut bytes = sample.clone();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..bytes.len());
                match random.random_range(0..4) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes[at] = random.random(),
                    _ => drop(
                        bytes.splice(
                            at..at,
                            ["99999999999999999999", "-", "\n", "é", "$", ":", "#P ", "7", ","]
                                [random.random_range(0..9)]
                            .bytes(),
                        ),
                    ),
                }
            }
            refused += u32::from(read(extension, bytes).is_err());
        }
        assert!(refused > 30, "{extension}");
    }
}

#[test]
fn a_pattern_is_placed_on_its_board_as_golly_places_it() {
    for (extension, start, corner) in [
        ("rle", "x = 3, y = 3, rule = B3/S23:P12,8", (5, 3)),
        ("rle", "x = 3, y = 3, rule = B3/S23:P12,8,", (5, 3)),
        ("rle", "x = 0, y = 0, rule = B3/S23:P12,8", (0, 0)),
        ("rle", "x = 3, y = 0, rule = B3/S23:P12,8", (0, 0)),
        ("rle", "x = 3, y = 9, rule = B3/S23:T12,8", (0, 0)),
        ("rle", "x = 40, y = 40, rule = B3/S23:T12,8", (0, 0)),
        ("rle", "#CXRLE Pos=1,-2\nx = 0, y = 0, rule = B3/S23:T12,8", (7, 2)),
        ("rle", "#r 23/3:T12,8", (6, 4)),
        ("lif", "#Life 1.05\n#R 23/3:T12,8\n#P -2 -1", (4, 3)),
        ("lif", "#Life 1.05\n#R23/3:P12,8\n#P -6 -4", (0, 0)),
    ] {
        let cells = if extension == "rle" { "bo$2bo$3o!" } else { ".*\n..*\n***\n" };
        let pattern = read(extension, format!("{start}\n{cells}")).unwrap();
        assert_eq!(live(&pattern), GLIDER.map(|(x, y)| (x + corner.0, y + corner.1)), "{start}");
        assert_eq!(pattern.edges.size(), Some(Size::new(12, 8)), "{start}");
        assert_eq!(pattern.rule.unwrap().unwrap(), Rule::CONWAY);
    }
}

#[test]
fn a_lif_file_states_its_rule_where_golly_reads_it() {
    let (rule, mut bytes) = ("B36/S23".parse().unwrap(), Vec::new());
    let board = Board::new(Cells::default(), rule, Edges::None);
    Format::of("a.lif").unwrap().write(&mut bytes, &board.into()).unwrap();
    assert_eq!(bytes, b"#Life 1.06\n#R B36/S23\n");
    assert_eq!(read("lif", bytes).unwrap().rule.unwrap().unwrap(), rule);
}

#[test]
fn a_file_that_may_be_cut_short_or_misnamed_has_a_note() {
    for (extension, text, note) in [
        ("golfr", "20\n41,42,61\n41,42,6", Some("the number 6")),
        ("golfr", "20\n41\n42\n\n61\n", Some("end in .golf")),
        ("golfr", "20\n41,42\n61\n62\n", None),
        ("golf", "20\n141\n142\n16", Some("last number, 16,")),
        ("golf", "20\n141\n142\n161", None),
        ("txt", "20 20\n3 14\n4 1", Some("last number, 1,")),
        ("txt", "20 20\n3 14\n4 12", None),
        ("txt", "20 20\n3 14\n4 1\n", None),
        ("lif", "#Life 1.06\n3 14\n4 1", Some("last number, 1,")),
    ] {
        match (read(extension, text).unwrap().note, note) {
            (Some(found), Some(note)) => assert!(found.contains(note), "{text}: {found}"),
            (found, note) => assert_eq!(found.as_deref(), note, "{text}"),
        }
    }
}

#[test]
fn numpy_values_are_read_as_numpy_reads_them() {
    let matrix = |kind: &str, values: &[u8]| {
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': (1L, 2L), }}");
        let start = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..]].concat();
        read("npy", [&start, header.as_bytes(), values].concat()).map(|pattern| live(&pattern)).ok()
    };
    for (kind, values) in [
        ("|b1", vec![0, 255]),
        ("<f2", vec![0, 0x80, 0, 0x3c]),
        (">f4", [-0.0_f32, 1.0].map(f32::to_be_bytes).concat()),
        ("<f8", [-0.0_f64, 1.0].map(f64::to_le_bytes).concat()),
    ] {
        assert_eq!(matrix(kind, &values), Some(vec![(1, 0)]), "{kind}");
    }
    assert_eq!(matrix("|i1", &[0x80, 1]), None);
}

#[test]
fn an_unsupported_rule_is_reported_with_one_line_number() {
    let error = read("rle", "#C ants\nx = 2, y = 1, rule = 12/34/3\nBA!").err().unwrap();
    assert!(format!("{error:#}").starts_with("line 2: the rule '12/34/3'"), "{error:#}");
}

#[test]
fn a_frame_longer_than_any_buffer_is_read_back() {
    let size = Size::new(500, 500);
    let points: Vec<Point> = size.positions().map(|at| (at.x.into(), at.y.into())).collect();
    let pattern = read("golfr", written("golfr", &points, Edges::Dead(size))).unwrap();
    assert!(live(&pattern) == points && pattern.note.is_none());
}
