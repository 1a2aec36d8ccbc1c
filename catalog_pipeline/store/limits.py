"""The spend cap and the rate limits, which all workers share."""

from sqlalchemy import Connection, case, select

from catalog_pipeline.store.database import Store
from catalog_pipeline.store.tables import budget, throttle


def used(store: Store, scope: str) -> tuple[int, float]:
    """Tokens and money, spent or reserved."""
    rows = store.read(select(budget.c.tokens, budget.c.cost).where(budget.c.name == scope))
    return (rows[0][0], rows[0][1]) if rows else (0, 0.0)


def reserve(store: Store, scope: str, tokens: int, cost: float, max_tokens: int | None, max_cost: float | None) -> bool:
    """Set the amounts aside, unless that would pass a cap."""
    update = budget.update().where(budget.c.name == scope)
    if max_tokens is not None:
        update = update.where(budget.c.tokens + tokens <= max_tokens)
    if max_cost is not None:
        update = update.where(budget.c.cost + cost <= max_cost)

    def take(connection: Connection) -> bool:
        connection.execute(store.insert(budget).values(name=scope, tokens=0, cost=0).on_conflict_do_nothing())
        return (
            connection.execute(update.values(tokens=budget.c.tokens + tokens, cost=budget.c.cost + cost)).rowcount > 0
        )

    return store.write(take)


def adjust(store: Store, scope: str, tokens: int, cost: float) -> None:
    update = budget.update().where(budget.c.name == scope)
    store.execute(update.values(tokens=budget.c.tokens + tokens, cost=budget.c.cost + cost))


def book_turn(store: Store, name: str, seconds: float) -> float:
    """Occupy a shared timeline for so many seconds, and return how long it is until that turn starts."""
    now = store.now
    later = case((throttle.c.free_at > now, throttle.c.free_at), else_=now) + seconds
    statement = store.insert(throttle).values(name=name, free_at=now + seconds)
    statement = statement.on_conflict_do_update(index_elements=["name"], set_={"free_at": later})
    ends_in = store.write(lambda connection: connection.scalar(statement.returning(throttle.c.free_at - now)))
    return max(0.0, float(ends_in) - seconds)
