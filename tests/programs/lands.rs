//! `--land`.

use greenfly::formats::land;
use greenfly::model::Model;

use crate::folder::{Folder, csv_rows};
use crate::sweep::assert_same_files;

const FARM: &str = r##"[[habitats]]
name = "Crop"
colour = "#e0d080"
[[habitats]]
name = "Hedge"
colour = "#206020"
closed_to = ["Vole"]
[[species]]
name = "Vole"
count = "100%"
breed = 3
"##;

/// Every good file holds this land.
const LAND: &str = "ch#c/hhcc/cchh";
const CELLS: [f64; 12] = [0., 1., f64::NAN, 0., 1., 1., 0., 0., 0., 0., 1., 1.];

/// The land's letters, or the fault.
fn read(extension: &str, bytes: impl AsRef<[u8]>) -> String {
    let model = Model::from_toml(FARM).unwrap();
    land::read(bytes.as_ref(), extension, &model)
        .map_or_else(|fault| format!("{fault:#}"), |land| model.land_text(&land))
}

fn npy(kind: &str, order: &str, shape: &str, values: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    b"\x93NUMPY\x01\0"
        .iter()
        .copied()
        .chain([header.len() as u8, 0])
        .chain(header.bytes())
        .chain(values)
        .collect()
}

/// `pixels` are those of a crop, a hedge and a rock.
fn png(colour: png::ColorType, depth: png::BitDepth, pixels: [&[u8]; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 4, 3);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 0, 128, 0, 255, 255, 0][..]);
        encoder.set_trns(&[0][..]);
    }
    let data = CELLS.map(|cell| pixels[if cell.is_nan() { 2 } else { cell as usize }]).concat();
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

#[test]
fn text_is_read_as_people_save_it() {
    for (extension, text) in [
        ("txt", "ch#c\nhhcc\ncchh"),
        ("txt", "\u{feff}C H # C\r\n\r\nH H C C \r\nC C H H\r\n"),
        ("txt", "# A farm\n0.0e+00 1.0e+00 nan 0\n1 1 0 0\n0 0 1 1\n"),
        ("txt", "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 1 NA 0\n\"2\" 1 1 0 0\n\"3\" 0 0 1 1\n"),
        ("csv", "0,1,-9999,0\n1,1,0,0\n0,0,1,1\n"),
        ("csv", ",0,1,2,3\n0,0,1,,0\n1,1,1,0.0,0\n2,0,0,1.0,1\n"),
        ("csv", "Farm,,,,,\n,,,,,\n,0,1,2,3,\n0,0,1,,0,\n1,1,1,0,0,\n2,0,0,1,1,\n,,,,,\n"),
        ("csv", "0,1,2,3\n0,1,,0\n1,1,0,0\n0,0,1,1\n"),
        ("csv", "0,0,1,,0\n1,1,1,0,0\n2,0,0,1,1\n"),
        ("csv", "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,NA,0\n\"2\",1,1,0,0\n\"3\",0,0,1,1\n"),
        ("csv", "The farm, in 2020\n\nV1;V2;V3;V4\n0,0;1,0;;0\n1;1;0;0\n0;0;1;1\n"),
        ("csv", "Crop, hedge, #, c\nh, h, c, c\nc, c, h, h\n"),
        ("tsv", "0\t1\t\t0\n1\t1\t0\t0\n0\t0\t1\t1\n"),
        (
            "asc",
            "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 255\n 0.0 1.0 255.0 0\n1 1 0 0\n0 0 1 1\n",
        ),
        (
            "txt",
            "NROWS\t3\r\nNCOLS\t4\r\nDX 1\r\nDY 2\r\nNODATA_VALUE nan\r\n0 1 nan 0 1 1\r\n0 0 0 0 1 1",
        ),
        ("asc", "NCOLS 4 \nNROWS 3 \nNODATA_value -3.4e+38 \n0 1 -3.4e+38 0\n1 1 0 0\n0 0 1 1\n"),
    ] {
        assert_eq!(read(extension, text), LAND, "{text}");
    }
}

#[test]
fn so_are_matrices_and_pictures() {
    use png::{BitDepth::*, ColorType::*};
    let whole = CELLS.map(|cell| if cell.is_nan() { -9999 } else { cell as i16 });
    let by_columns = (0..12).map(|place| CELLS[place % 3 * 4 + place / 3] as f32);
    let halves = CELLS.map(|cell| if cell.is_nan() { 0x7e00_u16 } else { 0x3c00 * cell as u16 });
    for file in [
        npy("<f8", "False", "3, 4", CELLS.into_iter().flat_map(f64::to_le_bytes)),
        npy("<f4", "True", "3, 4", by_columns.flat_map(f32::to_le_bytes)),
        npy("<f2", "False", "3, 4", halves.into_iter().flat_map(u16::to_le_bytes)),
        npy(">i2", "False", "3, 4", whole.into_iter().flat_map(i16::to_be_bytes)),
        png(Rgba, Eight, [&[255, 200, 90, 255], &[0, 90, 0, 200], &[0, 90, 0, 0]]),
        png(GrayscaleAlpha, Sixteen, [&[255, 0, 255, 255], &[0, 255, 255, 255], &[0; 4]]),
        png(Indexed, Eight, [&[2], &[1], &[0]]),
    ] {
        assert_eq!(read("", &file), LAND, "{file:?}");
        assert!((0..file.len() - 30).step_by(7).all(|end| read("", &file[..end]) != LAND));
    }
}

#[test]
fn a_mistake_gets_its_place_its_cause_and_a_way_out() {
    let wide = "c".repeat(65_536);
    for (extension, file, fault) in [
        ("txt", "", "it is empty"),
        ("txt", "ch\ncx", "row 2, column 2: 'x' is not a habitat; use c (crop), h (hedge)"),
        ("txt", &wide, "from 1 to 65,535"),
        (
            "csv",
            "1,1\n\n1,2",
            "line 3, cell 2: '2' is not a habitat; number the cells 0 (crop), 1 (hedge)",
        ),
        ("csv", "0,0\n0.5,1", "line 2, cell 1: '0.5' is not"),
        ("csv", "wood,wood\n0,1", "line 1, cell 2: 'wood' is not"),
        ("csv", "\"1,0\",\"1,0\"\n\"1,0\",\"1,0\"", "is not a habitat"),
        ("csv", "0,1,1\n0,1", "line 2 has 2 cells, and line 1 has 3"),
        ("csv", "0,1\n,\n", "line 2 has only empty cells"),
        ("csv", "0,1,\n1,1,\n", "the last column has only empty cells"),
        ("asc", "ncols 2\n0 1", "such as 'nrows 100'"),
        ("asc", "ncols 2\nnrows 2\n0 1 1", "it has 3 of the 4 cells"),
        ("asc", "ncols 2\nnrows 1\n0 1\n1 1", "line 4: there are more than the 2 cells"),
        ("asc", "ncols 60000\nnrows 60000\n0", "at most 100,000,000 cells"),
        ("tif", "II*\0abcdef", "export it as ESRI ASCII"),
    ] {
        assert!(read(extension, file).contains(fault), "{fault}: {}", read(extension, file));
    }
    assert!(
        read("", npy("|i1", "False", "1, 2", [0, 255])).contains("the cell [0, 1]: '-1' is not")
    );
    assert!(read("", npy("|u1", "False", "1, 1, 1", [0])).contains("two dimensions"));
    assert!(read("", npy("|u1", "False", "99999999999, 99999999999", [0])).contains("at most"));
}

fn farm() -> Folder {
    let folder = Folder::new();
    folder.write("farm.toml", FARM);
    folder.write("a.csv", "0,1,NA,0\n1,1,0,0\n0,0,1,1\n");
    folder.write("b.txt", "hc\n");
    folder
}

#[test]
fn the_world_has_the_files_size_unless_it_has_another() {
    let folder = farm();
    folder.write("sized.toml", format!("size = '8x3'\n{FARM}"));
    let run = |flags: &str| {
        let ran =
            folder.run(&format!("greenfly run --land a.csv --turns 0 --save start.txt {flags}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        (folder.read("start.txt").replace('\n', "/"), ran.err.contains("is stretched"))
    };
    assert_eq!(run("--model farm.toml"), ("v.#v/..vv/vv../".to_owned(), false));
    for flags in ["--model sized.toml", "--model farm.toml --size 8x3"] {
        assert_eq!(run(flags), ("vv..##vv/....vvvv/vvvv..../".to_owned(), true));
    }
    folder.fail("greenfly run --land a.csv", 1, "no habitats");
    folder.fail("greenfly run --model farm.toml --land a.csv --set land=ch", 2, "given twice");
    folder.write("ones.csv", "1,1\n");
    assert!(
        folder
            .run("greenfly run --model farm.toml --land ones.csv")
            .err
            .contains("no cell of ones.csv is Crop")
    );
}

#[test]
fn a_replay_line_outlives_the_file() {
    let folder = farm();
    folder.succeed("greenfly run --model farm.toml --land a.csv --size 9x9 --set vole.count=3 --turns 30 --save a.world");
    folder.write("a.csv", "1");
    folder.assert_replays("output", 1);
    folder.fail("greenfly run --load a.world --land a.csv", 2, "its own habitats");
}

#[cfg(unix)]
#[test]
fn so_does_a_sweeps_command() {
    for flags in ["--land a.csv", "--vary land=a.csv,b.txt,cch", "--design d.csv"] {
        let folder = farm();
        folder.write("d.csv", "land\na.csv\n# A comment\n#cc\nb.txt\n");
        let sweep =
            format!("greenfly sweep --model farm.toml {flags} --runs 1 --turns 5 --output s");
        folder.succeed(&sweep);
        folder.succeed("greenfly report s --output joined");
        assert_same_files(&folder, "s", "joined");
        folder.write("a.csv", "0,0\n");
        folder.fail(&sweep, 1, "other worlds");
        let page = folder.read("joined/report.html");
        let command = page.rsplit("<pre>").next().unwrap().split("</pre>").next().unwrap();
        let ran = folder
            .shell(&format!("cd joined && {} --output ../again", command.replace("&#39;", "'")));
        assert_eq!(ran.status, 0, "{command}: {}", ran.err);
        let results = |sweep: &str| -> Vec<_> {
            let rows = csv_rows(&folder.read(&format!("{sweep}/runs.csv")));
            rows.iter()
                .map(|row| ["width", "seed", "final_voles"].map(|name| row[name].clone()))
                .collect()
        };
        assert_eq!(results("s"), results("again"));
        assert_eq!(results("s").len(), if flags.starts_with("--land") { 1 } else { 3 });
    }
}

#[test]
fn a_plan_keeps_a_land_once_for_all_its_combinations() {
    let folder = farm();
    folder.write("large.txt", ("ch".repeat(250) + "\n").repeat(500));
    folder.succeed("greenfly sweep --model farm.toml --land large.txt --size 5x5 --vary vole.breed=1..100 --runs 1 --turns 1");
    assert!((250_000..400_000).contains(&folder.bytes("output/sweep.json").len()));
    assert!(!folder.read("output/report.html").contains("chchchch"));
}
