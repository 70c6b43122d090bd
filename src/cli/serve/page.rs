//! The page's files, which are part of the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// Each file's name and text.
macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../tools/web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded! {
    "index.html" "icon.svg" "page.css" "panels.css" "board.css" "cards.css"
    "address.js" "api.js" "board.js" "cards.js" "chart.js" "coach.js" "deal.js" "dom.js" "main.js"
    "paste.js" "picker.js" "player.js" "puzzle.js" "session.js"
};

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |routes, &(name, text)| {
        let (path, kind) = match name.rsplit('.').next() {
            Some("html") => ("/".to_owned(), "text/html"),
            Some("svg") => (format!("/page/{name}"), "image/svg+xml"),
            Some("css") => (format!("/page/{name}"), "text/css"),
            _ => (format!("/page/{name}"), "text/javascript"),
        };
        let file = ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text);
        routes.route(&path, get(move || async move { file }))
    })
}
