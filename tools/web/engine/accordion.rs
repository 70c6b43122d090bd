//! The engine of Accordion.

use js_sys::Function;
use lastpeg::coach::answer_cards;
use wasm_bindgen::prelude::*;

/// See [`lastpeg_web::reply`].
#[wasm_bindgen]
pub fn answer(request: &str, seconds: f64, tell: Option<Function>) -> String {
    lastpeg_web::reply(request, seconds, tell, answer_cards)
}
