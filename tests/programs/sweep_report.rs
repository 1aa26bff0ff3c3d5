//! What `report.html` says.

use crate::folder::{Folder, csv_rows};

pub fn page(folder: &Folder, flags: &str) -> String {
    folder.succeed(&format!("greenfly sweep --seed 1 {flags}"));
    folder.read("output/report.html")
}

/// The text between each `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

pub fn lead(page: &str) -> &str {
    between(page, "<p class=\"lead\">", "</p>")[0]
}

#[test]
fn mutants_that_come_and_go_are_not_the_headline() {
    let flags = "--preset resistance --size 40x40 --runs 10 --turns 300";
    let page =
        page(&Folder::new(), &format!("{flags} --vary greenfly.death_chance=0,0.02,0.05,0.1"));
    assert!(
        lead(&page).starts_with("There were more resistant with greenfly death chance 0.1 "),
        "{}",
        lead(&page)
    );
    assert!(
        figures(&page, "Share of runs in which a species died out")[0]
            .contains("arises only by mutation")
    );
}

#[test]
fn two_treatments_open_with_what_differed_and_have_no_flat_survival_chart() {
    let folder = Folder::new();
    let page = page(
        &folder,
        "--size 50x50 --vary 'event=none,1..200 cull ladybirds 3%' --runs 12 --turns 200",
    );
    let summary = csv_rows(&folder.read("output/summary.csv"));
    let [plain, culled] = [0, 1].map(|row| {
        let mean = summary[row]["mean_greenflies"].parse::<f64>().unwrap().round() as u32;
        format!("{},{:03}", mean / 1000, mean % 1000)
    });
    assert_eq!(
        lead(&page),
        format!(
            "There were more greenflies with the event “1..200 cull ladybirds 3%” than with \
             no event: {culled} on average, against {plain}. That is a moderate difference (12% more)."
        )
    );
    assert!(
        page.contains("No species died out in any of the 24 runs.")
            && !page.contains("yet died out")
    );
    assert_eq!(between(&page, "<h2>", "</h2>")[0], "How many there were");
    assert_eq!(page.matches("<figure").count(), page.matches("<a download=").count());
}

#[test]
fn a_setting_with_no_effect_is_not_said_to_have_one() {
    let colours = "--vary greenfly.colour=#000000,#111111,#222222 --turns 100";
    assert!(
        lead(&page(&Folder::new(), &format!("{colours} --runs 30")))
            .contains("no clear difference")
    );
    assert!(lead(&page(&Folder::new(), &format!("{colours} --runs 1"))).contains("too few runs"));
}

#[test]
fn many_combinations_of_one_run_have_no_survival_test_and_few_labelled_curves() {
    let page =
        page(&Folder::new(), "--size 9x9 --vary greenflies=11..40 --vary ladybirds=1..10 --runs 1");
    assert!(page.contains("Survival is not compared") && !page.contains("Survival differs"));
    let figures = between(&page, "<figure", "<figcaption>");
    let survival = figures.iter().find(|figure| figure.contains("has yet died out")).unwrap();
    assert_eq!(
        [survival.matches("<polygon").count(), survival.matches(">starting ").count()],
        [6, 6]
    );
}

#[test]
fn nothing_is_said_of_species_that_were_never_there_or_are_not_shared() {
    let absent = page(
        &Folder::new(),
        "--greenflies 0 --ladybirds 2 --vary 'event=none,0 release greenflies 1' --runs 9",
    );
    assert!(!absent.contains("Species lasted"));
    let unlike = page(&Folder::new(), "--vary preset=meadow,wa-tor --runs 2 --turns 3");
    assert_eq!(lead(&unlike), "No species died out in any of the 4 runs.");
}

#[test]
fn a_heat_map_has_a_panel_for_each_value_of_a_third_setting_and_names_who_died() {
    let flags = "--vary ladybird-breed=8,9 --vary greenfly-breed=3,4 --runs 3 --turns 5 \
                 --vary 'event=none,2 cull greenflies 100%,2 cull ladybirds 100%' --ladybirds 30";
    let page = page(&Folder::new(), flags);
    let figures = between(&page, "<figure", "<figcaption>");
    let map = figures
        .iter()
        .find(|figure| figure.contains("died out, by ladybird breeding time and"))
        .unwrap();
    let words: Vec<&str> = between(map, "<text", "</text>")
        .iter()
        .map(|text| text.split_once('>').unwrap().1)
        .collect();
    let count = |word: &str| words.iter().filter(|text| **text == word).count();
    assert_eq!(["No event", "0%", "100%", "greenflies", "ladybirds"].map(count), [1, 4, 8, 4, 4]);
}

#[test]
fn a_design_ranks_the_setting_that_has_an_effect_first() {
    let folder = Folder::new();
    let rows = (0..60).map(|row| format!("{},{}\n", 200 + row * 7 % 50, 20 + row * 5));
    folder.write("d.csv", format!("ladybird.breed,greenflies\n{}", rows.collect::<String>()));
    let page = page(&folder, "--design d.csv --runs 1 --turns 1");
    assert!(
        lead(&page).contains("There were more greenflies with starting greenfly count 270 to 315")
    );
    let ranking = between(&page, "<figure", "<figcaption>")[0];
    assert!(
        ranking.find("starting greenfly count").unwrap()
            < ranking.find("ladybird breeding time").unwrap()
    );
    assert!(
        page.contains("Mean count of greenflies, by ladybird breeding time")
            && page.contains("Sobol")
    );
}

#[test]
fn one_repeated_value_does_not_make_a_setting_seem_to_explain_everything() {
    let folder = Folder::new();
    let rows =
        "5,20 5,30 10,60 20,200 30,120 40,40 50,240 60,160 70,100 80,260 ".replace(' ', "\n");
    folder.write("d.csv", format!("ladybirds,greenflies\n{rows}"));
    let page = page(&folder, "--design d.csv --runs 10 --turns 3");
    let ranking = between(&page, ">What decides the mean count of greenflies", "</svg>")[0];
    let place = |name: &str| ranking.find(&format!("starting {name} count")).unwrap();
    assert!(place("greenfly") < place("ladybird"));
}

#[test]
fn a_design_that_changes_one_setting_at_a_time_keeps_its_values_apart() {
    let usual_rows: String = (0..300).map(|row| format!("20,{}\n", row % 9 + 1)).collect();
    let rare_rows: String = (1..14).map(|row| format!("{},5\n", 20 + row)).collect();
    for (rows, most) in [
        ("50,5\n90,5\n10,5\n50,2\n50,8\n".to_owned(), "90"),
        ("50,5\n50,2\n10,5\n".to_owned(), "50"),
        (usual_rows + &rare_rows, "21 to 33"),
    ] {
        let folder = Folder::new();
        folder.write("d.csv", format!("greenflies,ladybirds\n{rows}"));
        let page = page(&folder, "--design d.csv --runs 2 --turns 1");
        let named = format!("greenflies with starting greenfly count {most}");
        assert!(page.contains(&named), "{most}: {}", lead(&page));
    }
}

#[test]
#[cfg(unix)]
fn the_page_describes_the_model_and_its_command_works_inside_the_folder() {
    let folder = Folder::new();
    let model = folder.succeed("greenfly model meadow").replace("\"Rabbit\"", "\"<i>Hare\"");
    folder.write("mine.toml", format!("# A <b>note</b>\n{model}"));
    folder.write("d.csv", "fox.lifespan,model\n90,mine.toml\n70.2,mine.toml\n80,mine.toml\n");
    let page = page(
        &folder,
        "--design d.csv --vary edges=wrap,walls --runs 2 --turns 5 --event '3 cull all 1'",
    );
    for text in [
        "<h3>Process overview and scheduling</h3>",
        "It hunts &lt;i&gt;hares",
        "It dies of old age after 70 to 90 turns (varied).",
        "the grid is a torus (in some combinations).",
        "A bare cell waits 20 turns.",
        "“3 cull all 1”",
        "# A &lt;b&gt;note&lt;/b&gt;\n",
        "inside the sweep’s folder, which keeps sweep-model.toml and sweep-design.csv.",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("<i>") && !page.contains("<b>"));
    let ran = folder.shell(&format!(
        "rm d.csv mine.toml; cd output && {}",
        between(&page, "<pre>", "</pre>")[0]
    ));
    assert_eq!(ran.status, 0, "{}", ran.err);
    let again = folder.read("output/output/runs.csv").replace("sweep-model.toml", "mine.toml");
    assert_eq!(again, folder.read("output/runs.csv"));
}

#[test]
fn a_setting_of_whole_numbers_has_whole_ticks() {
    let folder = Folder::new();
    let rows: String = (1..=20).map(|row| format!("{},{row}\n", 22 + row % 2)).collect();
    folder.write("design.csv", format!("ladybird.starve,ladybirds\n{rows}"));
    let page = page(&folder, "--design design.csv --runs 2 --turns 20");
    assert!(page.contains("\n23\n</text>") && !page.contains("\n22."));
}

const PLANT: &str = "size = \"128x128\"\nedges = \"wrap\"\n[[species]]\nname = \"Plant\"\nletter = \"p\"\n\
    count = \"100%\"\nmove = \"stay\"\nbreed = 1\nbreed_chance = 0.5\ndeath_chance = 0.3\n";

fn plant_page(folder: &Folder, flags: &str) -> String {
    folder.write("plant.toml", PLANT);
    page(folder, &format!("--model plant.toml {flags}"))
}

/// All the words in each figure with this title, as someone who downloads it sees them.
pub fn figures(page: &str, title: &str) -> Vec<String> {
    let words = |svg: &str| {
        let texts = between(svg, "<text", "</text>").into_iter();
        texts.map(|text| text.split_once('>').unwrap().1.trim()).collect::<Vec<_>>().join(" ")
    };
    between(page, &format!("aria-label=\"{title}\""), "<figcaption>")
        .into_iter()
        .map(words)
        .collect()
}

#[test]
fn runs_that_die_in_the_burn_in_do_not_show_deaths_raising_the_count() {
    let page = plant_page(
        &Folder::new(),
        "--size 32x32 --vary plant.death_chance=0.28,0.4 --vary plant.breed_chance=0.3..0.322:0.002,0.9 \
         --runs 5 --turns 400 --burn-in 200",
    );
    assert!(figures(&page, "Mean count of plants, by plant death chance").is_empty());
    let map =
        &figures(&page, "Mean count of plants, by plant death chance and plant breed chance")[0];
    assert!(
        map.contains("left out if that came in the burn-in") && map.contains("A grey cell"),
        "{map}"
    );
}

#[test]
fn a_control_with_no_ladybirds_is_not_compared_unless_it_is_played_on() {
    let sweep = "--size 30x30 --vary ladybirds=0,10,20 --runs 10 --turns 40";
    let stopped = page(&Folder::new(), sweep);
    let opening = between(&stopped, "</h1>", "<h2>")[0];
    assert!(!opening.contains("count 0") && opening.contains("--keep-going"), "{opening}");
    assert!(
        figures(&stopped, "Mean count of greenflies")[0].contains("10 of 10 runs stopped early")
    );
    let played = page(&Folder::new(), &format!("{sweep} --keep-going"));
    assert!(played.contains("There were more greenflies with starting ladybird count 0 than"));
}

#[test]
fn a_mean_lifetime_with_survivors_is_a_lower_bound() {
    let page = plant_page(
        &Folder::new(),
        "--set plant.death_chance=0.44 --vary size=5,6,7 --runs 20 --turns 2000",
    );
    assert!(
        lead(&page).contains("than with size 5x5: at least 725 turns on average"),
        "{}",
        lead(&page)
    );
}

#[test]
fn a_design_that_crosses_its_settings_has_the_intervals_of_its_runs() {
    let folder = Folder::new();
    let rows = ["3 cull all 100%", "none"].map(|event| format!("{event},4\n{event},8\n")).concat();
    folder.write("d.csv", format!("event,neighbours\n{rows}"));
    let page = plant_page(&folder, "--size 9x9 --design d.csv --runs 50 --turns 4");
    // Wilson's interval for 100 of 100 runs.
    assert!(
        figures(&page, "Share of runs in which a species died out, by event")[0]
            .contains("100% (96% to 100%)")
    );
}

#[test]
fn sizes_are_compared_by_density_and_get_the_credit_for_their_effect() {
    let folder = Folder::new();
    folder.write("d.csv", "greenfly.colour,ladybird.colour\n#111111,#444444\n#222222,#555555\n");
    let extinctions = page(&folder, "--design d.csv --vary size=8,50 --runs 10 --turns 200");
    assert!(
        lead(&extinctions).starts_with("Size mattered most")
            && !lead(&extinctions).contains("colour"),
        "{}",
        lead(&extinctions)
    );

    let full = plant_page(
        &Folder::new(),
        "--set plant.death_chance=0 --vary size=10,30 --runs 3 --turns 9",
    );
    assert_eq!(lead(&full), "These runs show no clear difference in the mean density of plants.");
    assert!(figures(&full, "Mean density of plants")[0].contains("per 100 cells"));
    assert!(figures(&full, "Plants over time")[0].contains("Mean per 100 cells"));
}

#[test]
fn a_sweep_over_two_engines_says_so_and_describes_both() {
    let engines = |folder: &Folder| {
        let runs = folder.read("output/runs.csv");
        runs.lines().map(|line| line.rsplit(',').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let (folder, sweep) = (Folder::new(), "--runs 1 --turns 5");
    let unlike = page(&folder, &format!("{sweep} --vary edges=walls,wrap"));
    assert_eq!(engines(&folder), ["engine", "classic", "general"]);
    assert!(unlike.contains("The classic engine played 1 of the 2 combinations"));
    let alike = page(&Folder::new(), &format!("{sweep} --vary edges=walls,wrap --engine general"));
    assert!(!alike.contains("classic engine"));

    let folder = Folder::new();
    let changed = page(&folder, &format!("{sweep} --event '1 set edges wrap'"));
    assert_eq!(engines(&folder), ["engine", "general"]);
    for text in [
        "cannot play, after turn 1. The general engine takes",
        "changes with the event “1 set edges wrap”",
    ] {
        assert!(changed.contains(text), "{text}");
    }
}

#[test]
fn an_unfinished_sweeps_figures_give_the_true_number_of_runs() {
    let folder = Folder::new();
    let page = page(&folder, "--size 30x30 --runs 5000 --turns 3 --shard 1/50");
    assert!(
        figures(&page, "Populations over time")[0].contains("Drawn from the first 20 of 100 runs.")
    );
}

#[test]
#[cfg(unix)]
fn the_command_gives_the_same_sweep_from_copies_of_maps_and_saved_worlds() {
    for flags in [
        "--design maps.csv",
        "--design saves.csv",
        "--map in/b.txt",
        "--load in/a.world",
        "--vary map=in/b.txt,in/a.txt --vary ladybird-breed=2,3",
        "--vary load=in/a.world,in/b.world",
    ] {
        let folder = Folder::new();
        folder.write("in/a.txt", "oo..\n.x#.\n..oo\n");
        folder.write("in/b.txt", "o.o.o\n..x..\no.o.o\n");
        for (name, seed) in [("a", 1), ("b", 2)] {
            folder.succeed(&format!(
                "greenfly run --seed {seed} --turns 3 --save in/{name}.world --output in"
            ));
        }
        folder.write("maps.csv", "map\nin/b.txt\nin/a.txt\nin/b.txt\n");
        folder.write("saves.csv", "load\nin/a.world\nin/b.world\n");
        let page = page(&folder, &format!("{flags} --runs 2 --turns 9"));
        let command = between(&page, "<pre>", "</pre>")[0];
        let ran = folder.shell(&format!(
            "rm -r in *.csv; greenfly report output --output joined && cd joined && {command}"
        ));
        assert_eq!(ran.status, 0, "{flags}: {}", ran.err);
        let [first, again] = ["output", "joined/output"].map(|name| {
            let mut rows = csv_rows(&folder.read(&format!("{name}/runs.csv")));
            rows.iter_mut().for_each(|row| row.retain(|name, _| name != "start"));
            rows
        });
        assert_eq!(first, again, "{flags}");
    }
}
