//! The engine of peg solitaire.

use std::sync::LazyLock;

use js_sys::Function;
use lastpeg::Cache;
use lastpeg::coach::{Coach, answer_pegs};
use wasm_bindgen::prelude::*;

static COACH: LazyLock<Coach> = LazyLock::new(|| Coach::new(Cache::default()));

/// See [`lastpeg_web::reply`].
#[wasm_bindgen]
pub fn answer(request: &str, seconds: f64, tell: Option<Function>) -> String {
    let coach = |asked: &_, listener| answer_pegs(&COACH, asked, listener);
    lastpeg_web::reply(request, seconds, tell, coach)
}
