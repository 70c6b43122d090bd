//! The page's files, which are part of the program.

use super::reply::Reply;

/// Each file's name and text.
macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded! {
    "index.html" "icon.svg" "page.css" "stage.css" "panels.css" "board.css" "cards.css"
    "address.js" "api.js" "board.js" "cards.js" "transport.js" "chart.js" "coach.js" "deal.js" "dom.js"
    "levels.js" "line.js" "main.js" "marks.js" "outline.js" "paste.js" "picker.js" "player.js"
    "puzzle.js" "session.js" "table.js" "tabs.js" "verdict.js"
};

/// Each file, with the path that it is served at.
pub fn files() -> impl Iterator<Item = (String, Reply)> {
    FILES.iter().map(|&(name, text)| {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/page/{name}") };
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("svg") => "image/svg+xml; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            _ => "text/javascript; charset=utf-8",
        };
        (path, Reply::file(content_type, text))
    })
}
