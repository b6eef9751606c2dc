"""The table's rows for a mind's work."""

from ..hooks import work
from ..route import EVERY_FIELD, Routes, reply, route

_ENTITY_NAMES = {"primary_context": "description"}
_PROJECT = "primary_context tags salience metadata"
_AGENT = "version router_agent_entity_id supports_streaming accepted_output_modes metadata"
_TASK = "source linked_observation_ids linked_entity_ids estimated_effort"


ROUTES: Routes = {
    "letter": {
        "write": route("letter.write", reply("id to", sent=True), "to_context charges context from"),
        "list": route("letter.list", EVERY_FIELD, hook=work.list_letters),
        "search": route("letter.search", EVERY_FIELD, hook=work.list_letters),
        "read": route("letter.read", EVERY_FIELD, hook=work.list_letters, one_change=False),
        "get": route("letter.get", reply(found=True, letter=".")),
    },
    "context": {
        "set": route(
            "context.set",
            reply("tasks recall_contracts proposals", saved=True, timestamp="created"),
            hook=work.set_context,
        ),
        "get": route(
            "context.get",
            reply(
                "summary partner key_points emotional_state open_threads recall_contracts",
                has_context=lambda context: "id" in context,
                timestamp="created",
            ),
        ),
    },
    "trigger": {
        "set": route("trigger.set", reply("id type config", created=True, entity="entity_name"), "event events"),
        "check": route("trigger.check", EVERY_FIELD, hook=work.check_triggers, one_change=False),
        "list": route("trigger.list", reply(count=len, triggers="."), hook=work.list_triggers),
    },
    "entity": {
        "create": route("entity.create", reply(created=True, entity="."), "salience", renames=_ENTITY_NAMES),
        "update": route("entity.update", reply(updated=True, entity="."), "salience", renames=_ENTITY_NAMES),
        "get": route("entity.get", EVERY_FIELD, hook=work.get_entity),
        "list": route(
            "entity.list",
            reply(entities=".", count=len),
            filters={"type_filter": "entity_type", "salience_filter": "salience", "tag_filter": "tags"},
        ),
        "relate": route(
            "entity.relate", reply(related=True, relation="."), "strength", renames={"relation_context": "description"}
        ),
        "link": route("entity.link", reply(linked=True, observation_id="id", entity_id="entity")),
    },
    "project": {
        "create": route("project.create", reply(created=True, project="."), _PROJECT, hook=work.name_by_entity),
        "update": route("project.update", reply(updated=True, project="."), _PROJECT, hook=work.name_by_entity),
        "get": route("project.get", reply(project="."), hook=work.name_by_entity),
        "list": route(
            "project.list",
            reply(projects=".", count=len),
            filters={"tags": "tags", "salience": "salience"},
            hook=work.list_projects,
        ),
    },
    "agent": {
        "create": route("agent.create", reply(created=True, agent="."), _AGENT, hook=work.name_by_entity),
        "update": route("agent.update", reply(updated=True, agent="."), _AGENT, hook=work.name_by_entity),
        "get": route("agent.get", reply(agent="."), hook=work.name_by_entity),
        "list": route("agent.list", reply(agents=".", count=len), filters={"delegation_mode": "delegation_mode"}),
    },
    "task": {
        "create": route("task.create", reply(created=True, task="."), _TASK),
        "create_dual": route(
            "task.create_dual",
            reply(created=True, dual=True, executor_task="work", reviewer_task="review"),
            _TASK,
            hook=work.create_dual,
        ),
        "list": route("task.list", reply(tasks=".", count=len), filters={"source": "source"}, hook=work.list_tasks),
        "get": route("task.get", reply(task=".")),
        "update": route("task.update", reply(updated=True, task="."), _TASK, hook=work.update_task, one_change=False),
        "complete": route(
            "task.complete",
            reply("task", completed=True, unblocked_tasks="unblocked", unblocked_assigned_tenants="tenants"),
            _TASK,
            hook=work.complete_task,
            one_change=False,
        ),
    },
    "propose": {
        "list": route("propose.list", reply(total=len, proposals=".")),
        "review": route("propose.review", reply(reviewed=True, proposal="."), hook=work.review_proposal),
        "stats": route("propose.stats", reply(current_threshold="threshold", stats_by_type="by_kind")),
    },
}
