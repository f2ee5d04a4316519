import click

from recombtools.cli.command import INPUT, make_command


@make_command("models")
@click.argument("models", nargs=-1, type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print each model's whole card as JSON.")
def command(models: tuple[str, ...], as_json: bool) -> None:
    """Describe the shipped models of meiotic double-strand breaks, or these MODELS."""
    import json
    from dataclasses import asdict

    from recombtools.models.describe import describe
    from recombtools.models.store import SHIPPED, load_model

    loaded = [load_model(name) for name in models or SHIPPED]
    if as_json:
        click.echo(json.dumps([asdict(model.card) for model in loaded], indent=1))
    else:
        blocks = ("\n".join(f"{title + ':':<12}{text}" for title, text in describe(model).items()) for model in loaded)
        click.echo("\n\n".join(blocks))
