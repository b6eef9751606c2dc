import os
import ssl

import httpx
import pytest
import trustme
import truststore

from muse.core.platform.network import find_proxy, load_certificates
from muse.core.subscriptions.web.fetch import FetchError, fetch
from tests.core.subscriptions.proxies import Proxy
from tests.core.subscriptions.site import Site

AWKWARD = "localhost,[::1],fe80::/10, 10.0.0.0/8,*.corp.test,.lan.test,port.test:8080,<local>"


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def secure_site(tmp_path):
    """A site whose certificate comes from the authority in `ca.pem`."""
    authority, context, site = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Site()
    authority.issue_cert("127.0.0.1", "feeds.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    site.socket = context.wrap_socket(site.socket, server_side=True)
    with site:
        yield site, site.put("/feed", "arrived").replace("http:", "https:")


@pytest.mark.parametrize(
    ("name", "scheme"),
    [("all_proxy", "socks5://"), ("ALL_PROXY", "socks://"), ("all_proxy", "socks5h://"), ("http_proxy", "")],
)
def test_a_feed_comes_through_the_proxy_and_loopback_goes_round_it(site, monkeypatch, name, scheme):
    direct = site.put("/feed", "arrived")
    with Proxy(site) as proxy:
        monkeypatch.setenv(name, scheme + proxy.address)
        monkeypatch.setenv("no_proxy", AWKWARD)
        assert fetch("http://feeds.test/feed").body == fetch(direct).body == b"arrived"
    assert proxy.hosts == ["feeds.test"]


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_https_is_tunnelled(secure_site, monkeypatch, tmp_path, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with Proxy(secure_site[0]) as proxy:
        monkeypatch.setenv("https_proxy", f"{scheme}://{proxy.address}")
        assert fetch("https://feeds.test/feed").body == b"arrived"


@pytest.mark.parametrize(
    ("host", "is_direct"),
    [
        *((host, True) for host in ("[fe80::1]", "[::1]", "10.2.3.4", "a.corp.test", "lan.test", "port.test:8080")),
        *((host, False) for host in ("[2001:db8::1]", "192.0.2.1", "plan.test", "port.test")),
    ],
)
def test_no_proxy_names_domains_ports_and_networks(monkeypatch, host, is_direct):
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", AWKWARD)
    assert find_proxy(httpx.URL(f"http://{host}/")) == (None if is_direct else "socks5://127.0.0.1:1")


@pytest.mark.parametrize(("scheme", "said"), [("socks4", "cannot be used"), ("socks5", "through the proxy")])
def test_a_proxy_that_does_not_work_is_named_without_its_password(site, monkeypatch, scheme, said):
    with Proxy(site) as closed:
        monkeypatch.setenv("all_proxy", f"{scheme}://me:hush@{closed.address}")
    with pytest.raises(FetchError, match=said) as caught:
        fetch("http://feeds.test/feed")
    assert "hush" not in str(caught.value)
    assert fetch(site.put("/feed", "arrived")).body == b"arrived"


def test_a_certificate_is_trusted_once_the_system_has_its_authority(secure_site, monkeypatch, tmp_path):
    with pytest.raises(FetchError, match="does not trust"):
        fetch(secure_site[1])
    monkeypatch.setattr(
        ssl.SSLContext, "load_default_certs", lambda own: own.load_verify_locations(tmp_path / "ca.pem")
    )
    monkeypatch.setattr("sys.platform", "linux")
    assert fetch(secure_site[1]).body == b"arrived"


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_macos_and_windows_are_asked_through_truststore(monkeypatch, system):
    monkeypatch.setattr("sys.platform", system)
    assert isinstance(load_certificates(), truststore.SSLContext)
