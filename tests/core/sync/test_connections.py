"""TLS, and servers that are not set up as a fresh one is."""

import psycopg
import pytest
import trustme

from muse.core import MuseError
from muse.core.sync.cipher import Cipher
from tests.postgres import format_url

from .machines import Machine, settle


@pytest.fixture(scope="module")
def authority(postgres, tmp_path_factory):
    """The file of the authority that signed the server's certificate."""
    signer = trustme.CA()
    signer.cert_pem.write_to_path(path := tmp_path_factory.mktemp("tls") / "authority.pem")
    with postgres.offering_tls(signer.issue_cert("127.0.0.1")):
        yield path


def verified(url, more=""):
    return url.replace("sslmode=disable", f"sslmode=verify-full{more}")


def test_two_homes_sync_over_tls_with_an_authority_of_their_own(authority, url, tmp_path):
    a, b = (Machine(tmp_path / name, verified(url, f"&sslrootcert={authority}")) for name in "ab")
    a("goal Over TLS")
    a.join()
    b.join()
    settle(a, b)
    assert [goal["title"] for goal in b("goals")] == ["Over TLS"]


@pytest.mark.parametrize("more", ["", "&sslrootcert=system"])
def test_a_verified_connection_trusts_the_public_authorities(authority, url, tmp_path, monkeypatch, more):
    home = Machine(tmp_path / "a", verified(url, more))
    with pytest.raises(MuseError, match="its TLS certificate was not accepted"):
        home.join()
    monkeypatch.setattr("certifi.where", lambda: str(authority))
    assert home.join()["started"]


def test_the_environment_may_name_the_authority(authority, url, tmp_path, monkeypatch):
    monkeypatch.setenv("PGSSLROOTCERT", str(authority))
    assert Machine(tmp_path / "a", verified(url)).join()["started"]


def test_a_missing_authority_file_is_named_as_the_cause(authority, url, tmp_path):
    with pytest.raises(MuseError, match="the sslrootcert file cannot be read"):
        Machine(tmp_path / "a", verified(url, f"&sslrootcert={tmp_path / 'none.pem'}")).join()


def test_a_database_without_an_encoding_knows_its_machines(postgres, tmp_path):
    with psycopg.connect(format_url(postgres.port, "postgres"), autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING SQL_ASCII TEMPLATE template0")
    (home := Machine(tmp_path / "a", format_url(postgres.port, "plain"))).join()
    assert home.muse.store.peers.claim(["a task"]) == {"a task"}
    assert home("sync status")["machines"][0]["seen"]


def test_a_server_may_write_dates_its_own_way(a, sql):
    sql("ALTER ROLE CURRENT_USER SET DateStyle = 'German'")
    assert a("sync status")["machines"][0]["seen"]


def test_a_row_cut_to_any_length_is_refused():
    cipher = Cipher(b"k" * 64)
    whole = cipher.encrypt(b"some words")
    assert {cipher.decrypt(whole[:length]) for length in range(len(whole))} == {None}
