import os

import psycopg
import pytest

from tests.postgres import Postgres, find_program

from .machines import Machine


def require_program(name):
    """`.ci/run` sets REQUIRE_POSTGRES, so that nothing is skipped there."""
    if not find_program(name):
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)(
            f"The sync tests need `{name}`: install postgresql and pgbouncer."
        )


@pytest.fixture(scope="session")
def postgres():
    require_program("initdb")
    with Postgres() as server:
        yield server


@pytest.fixture
def url(postgres):
    return postgres.create_database()


@pytest.fixture
def sql(url):
    """Run a statement as whoever keeps the database could."""
    with psycopg.connect(url, autocommit=True) as connection:
        yield lambda *statement: (lambda cursor: cursor.description and cursor.fetchall())(
            connection.execute(*statement)
        )


@pytest.fixture
def machine(tmp_path, url):
    """Make a home that knows the address and has not joined."""
    return lambda name, **options: Machine(tmp_path / name, url, **options)


@pytest.fixture
def a(machine):
    (home := machine("a")).join()
    return home


@pytest.fixture
def b(a, machine):
    (home := machine("b")).join()
    return home
