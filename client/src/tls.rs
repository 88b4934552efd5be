//! Which certificates a client trusts, and why it refused one. rustls does all the checking.

use std::io;
use std::path::Path;
use std::sync::Arc;

use botliga_protocol::WebAddress;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{CertificateError, ClientConfig, RootCertStore};

use crate::Error;

/// *Unstable.* The cryptography of both clients and servers.
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds quickly everywhere"
)]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// *Unstable.* The certificates in the file `ca_cert`, or else the system's.
pub fn trusted_certificates(ca_cert: Option<&Path>) -> Result<Vec<CertificateDer<'static>>, Error> {
    let Some(path) = ca_cert else {
        return Ok(rustls_native_certs::load_native_certs().certs);
    };
    let unreadable = |problem: String| Error::CaCert { path: path.to_owned(), problem };
    let pem = botliga_protocol::pem_file::read(path).map_err(|it| unreadable(it.to_string()))?;
    let certificates: Vec<_> = CertificateDer::pem_slice_iter(&pem).flatten().collect();
    match RootCertStore::empty().add_parsable_certificates(certificates.iter().cloned()) {
        (0, _) => Err(unreadable("it has no whole block that starts BEGIN CERTIFICATE".to_owned())),
        _ => Ok(certificates),
    }
}

/// *Unstable.* Settings for TLS that trust [`trusted_certificates`].
pub fn tls_config(ca_cert: Option<&Path>) -> Result<Arc<ClientConfig>, Error> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted_certificates(ca_cert)?);
    let builder = ClientConfig::builder_with_provider(crypto_provider());
    let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?;
    Ok(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()))
}

/// *Unstable.* The error for a handshake that TLS refused. `None` if only the network failed.
pub fn tls_refusal(address: &WebAddress, cause: &io::Error) -> Option<Error> {
    let problem = match cause.get_ref()?.downcast_ref()? {
        rustls::Error::InvalidCertificate(error) => certificate_problem(error, &address.host),
        rustls::Error::InvalidMessage(_) => {
            "it does not speak TLS on this port; ask its owner for the address".to_owned()
        }
        other => other.to_string(),
    };
    Some(Error::Tls { server: address.to_string(), problem })
}

fn certificate_problem(error: &CertificateError, host: &str) -> String {
    use CertificateError::*;
    match error {
        Expired | ExpiredContext { .. } => {
            "its certificate has expired; tell its owner, and check this computer's clock".into()
        }
        NotValidYet | NotValidYetContext { .. } => {
            "its certificate is not valid yet; check this computer's clock".into()
        }
        NotValidForName | NotValidForNameContext { .. } => {
            format!("its certificate is for another name than {host} ({error})")
        }
        // A signature is bad if the issuer has only the name of one that we trust.
        UnknownIssuer | BadSignature => "its certificate comes from an unknown authority; if its \
            owner gave you a certificate file, name that with --ca-cert"
            .into(),
        // rustls has no variant for this, and it is what `openssl req -x509` makes by default.
        Other(other) if format!("{other:?}").contains("CaUsedAsEndEntity") => {
            "its certificate is an authority's, and not a server's; its owner must make it with \
             `-addext basicConstraints=critical,CA:FALSE`"
                .into()
        }
        other => format!("its certificate is not valid ({other})"),
    }
}
