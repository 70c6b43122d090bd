//! Keeps other web sites away from the server.

use super::request::Request;

/// The page may load nothing from elsewhere, run no inline script, and sit in no frame.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Every reply has these.
pub const HEADERS: [(&str, &str); 3] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// A site that points its own name at this computer still sends that name as the host, and a page
/// from anywhere else says so in the origin. Any port will do, so that a tunnel works.
pub fn objection(request: &Request) -> Option<&'static str> {
    let host = match request.header("host").collect::<Vec<_>>()[..] {
        [host] if is_local(host) => host,
        _ => return Some("the Host header must name 127.0.0.1 or localhost"),
    };
    let own = format!("http://{host}");
    (!request.header("origin").all(|origin| origin.eq_ignore_ascii_case(&own)))
        .then_some("the Origin header must name this server")
}

fn is_local(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
