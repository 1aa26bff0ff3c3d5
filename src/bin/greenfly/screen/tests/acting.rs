//! The A and P keys.

use super::*;

/// A world whose 1,000 futures are quick to play.
fn small_garden() -> Player {
    Player::of(
        Some(Model { size: Size::new(8, 8), ..Model::garden() }),
        (80, 24),
        Theme::TrueColour,
    )
}

#[test]
fn the_forecast_compares_a_spray_with_the_world_as_it_was() {
    insta::assert_snapshot!(Player::usual(Some(20)).press("g40\racull all 75%\rp"));
}

#[test]
fn the_forecast_follows_the_turn_and_is_the_same_on_coming_back() {
    let mut player = small_garden();
    let plain = player.press("→→→←");
    let first = player.press("p");
    assert!(
        first.contains("Ladybirds die out within 200 turns:") && first.contains(" 1,000 futures")
    );
    assert!(!player.screen.is_forecasting());
    let odds = |screen: &str| screen.split_once("Forecast").unwrap().1.to_owned();
    let later = player.press("→");
    assert!(odds(&later) != odds(&first) && later.contains(" 1,000 futures"));
    assert_eq!(player.press("←"), first);
    assert_eq!(player.press("p"), plain);
}

#[test]
fn a_stopped_world_offers_only_keys_that_work_and_a_release_revives_it() {
    let mut player = small_garden();
    assert!(player.press("acull ladybirds 100%\r").contains("Culled 1 ladybird; this is world 2."));
    let screen = player.press("\r");
    assert!(!screen.contains("Enter") && screen.matches("new world").count() == 1, "{screen}");
    assert!(player.press("arelease ladybirds 900\r").contains("Released 48 ladybirds"));
    assert!(player.press("\r").contains("Turn 1 "));
}

#[test]
fn a_bad_action_is_explained_and_changes_nothing() {
    let mut player = small_garden();
    assert!(player.press("acull\r").contains("name a species"));
    assert!(player.press("set edges round\r").contains("edges=round"));
    assert!(player.press("\x1b").contains("World 1"));
}

#[test]
fn a_models_events_are_marked_before_they_come() {
    let mut model = Model::garden();
    Model::garden()
        .parse_events("9 cull all 50%; 10 release ladybirds 5", &mut model.events)
        .unwrap();
    let screen = Player::of(Some(model), (80, 24), Theme::Plain).press("g8\r");
    assert!(screen.contains("▼ turn 9: cull all 50%") && screen.contains('▲'), "{screen}");
}

#[test]
fn a_forecast_of_nine_series_is_drawn_on_a_screen_of_any_size() {
    let model = Model { size: Size::new(10, 10), ..models::nine_series() };
    let mut player = Player::of(Some(model), (80, 24), Theme::Indexed);
    player.waits_for_forecast = false;
    player.press("→acull all 1\rp");
    while player.screen.is_forecasting() && !player.text().contains("as it was") {
        player.settle();
    }
    // The futures that have finished are enough.
    if let Page::World(page) = &mut player.screen.page {
        let forecaster = page.forecaster.as_mut().unwrap();
        let moment = forecaster.moment;
        forecaster.cancel();
        forecaster.moment = moment;
    }
    for (width, height) in [56, 80, 130].into_iter().flat_map(|x| (0..30).map(move |y| (x, y))) {
        player.terminal.backend_mut().resize(width, height);
        player.settle();
        assert!(width < 80 || height < 24 || player.text().contains("as it was"));
    }
}
