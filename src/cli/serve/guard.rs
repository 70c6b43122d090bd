//! Keeps other web sites away from the server.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::reply::Reply;

/// The page may load nothing from elsewhere, run no inline script, and sit in no frame.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

pub async fn local_only(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers()) {
        Some(cause) => Reply::error(StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, v)| (name, HeaderValue::from_static(v))));
    response
}

/// A site that points its own name at this computer still sends that name as the host, and a page
/// from anywhere else says so in the origin. Any port will do, so that a tunnel works.
fn objection(headers: &HeaderMap) -> Option<&'static str> {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
    let host = match hosts[..] {
        [Ok(host)] if is_local(host) => host,
        _ => return Some("the Host header must name 127.0.0.1 or localhost"),
    };
    let own = format!("http://{host}");
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    (!headers.get_all(header::ORIGIN).iter().all(is_own))
        .then_some("the Origin header must name this server")
}

fn is_local(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
