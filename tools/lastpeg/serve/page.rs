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
    "address.js" "api.js" "board.js" "cards.js" "carrier.js" "chart.js" "coach.js" "deal.js" "dom.js"
    "levels.js" "line.js" "main.js" "marks.js" "outline.js" "paste.js" "picker.js" "player.js"
    "puzzle.js" "session.js" "table.js" "tabs.js" "verdict.js"
};

/// The file at `path`, if there is one.
pub fn file(path: &str) -> Option<Reply> {
    let wanted = match path {
        "/" => "index.html",
        _ => path.strip_prefix("/page/").filter(|&name| name != "index.html")?,
    };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("svg") => "image/svg+xml",
        Some("css") => "text/css",
        _ => "text/javascript",
    };
    Some(Reply::file(media_type, text.to_owned()))
}
