//! Pictures reach a provider's limits long before they fill its window. The chat carries on, and says what is unseen.

use std::path::PathBuf;

use crate::attachments::{images, send_with};
use crate::prelude::*;

/// It does not compress, so it takes about three bytes a pixel.
fn noise(app: &App, number: usize, width: u32) -> PathBuf {
    let (path, mut dice) = (app.folder.outside(&format!("{number}.png")), Dice(number as u64 + 1));
    let pixel = |_, _| image::Rgb([(); 3].map(|()| dice.below(256) as u8));
    image::RgbImage::from_fn(width, width / 8, pixel).save(&path).unwrap();
    path
}

fn left_out(app: &App) -> Vec<String> {
    let names = |notice| if let Notice::PicturesLeftOut { names } = notice { names } else { Vec::new() };
    app.notices().into_iter().flat_map(names).collect()
}

fn refusals(app: &App) -> usize {
    app.requests().iter().filter(|request| request.verdict != Verdict::Accepted).count()
}

#[test]
fn the_newest_pictures_are_sent_and_the_rest_are_named() {
    let app = Setup::window(100_000).server(|config| config.rules.most_images = Some(3)).start();
    let chat = app.new_chat();
    for number in 0..6 {
        send_with(&chat, "And this?", &[noise(&app, number, 64)]);
    }
    let turn = app.last_turn();
    let asked = turn.prompt.messages.iter().step_by(2);
    let seen: Vec<_> = asked.map(|message| (message.images, message.text.contains("is not shown"))).collect();
    assert_eq!(seen, [[(0, true); 3], [(1, false); 3]].concat());
    assert_eq!((refusals(&app), left_out(&app)), (1, ["0.png", "1.png", "2.png"].map(String::from).to_vec()));
}

#[test]
fn a_summarizer_that_takes_few_pictures_at_once_still_sees_each() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    for number in 0..7 {
        send_with(&chat, &tagged(number, 300), &[noise(&app, number, 64)]);
    }
    chat.send(&tagged(7, 2500));
    chat.send("Go on.");
    app.provider().configure(|config| config.rules.most_images = Some(2));
    chat.compact();
    let seen: u32 =
        app.passes().iter().filter(|it| it.verdict == Verdict::Accepted).map(|it| images(it)).sum();
    assert_eq!((seen, app.summarized_tags()), (7, chat.tags(Summarized)));
}

#[test]
fn an_upload_limit_costs_older_pictures_and_keeps_signatures_valid() {
    let setup = Setup::window(100_000).protocol(Protocol::Anthropic);
    let app = setup
        .server(|config| (config.models[0].reasons, config.rules.most_body_bytes) = (true, Some(100_000)))
        .start();
    let chat = app.new_chat();
    for number in 0..8 {
        app.script(search_history("noise"));
        send_with(&chat, "And this?", &[noise(&app, number, 200)]);
        let turn = app.last_turn();
        assert_eq!(
            turn.prompt.messages.iter().rfind(|message| message.text.contains("And this?")).unwrap().images,
            1
        );
    }
    chat.send("Only words this time.");
    assert!(refusals(&app) == 1 && left_out(&app).contains(&"0.png".to_owned()));
}

#[test]
fn one_picture_past_the_upload_limit_is_scaled_down() {
    let app = Setup::window(100_000).server(|config| config.rules.most_body_bytes = Some(300_000)).start();
    send_with(&app.new_chat(), "What is this?", &[noise(&app, 0, 1000)]);
    assert_eq!((images(&app.last_turn()), app.notices()), (1, vec![Notice::PicturesShrunk { side: 682 }]));
}
