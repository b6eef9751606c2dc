"""The words that describe a memory, each list strongest first."""

from typing import Literal, get_args

Territory = Literal["self", "us", "craft", "body", "kin", "philosophy", "emotional", "episodic"]
Salience = Literal["foundational", "active", "background", "archive"]
Vividness = Literal["crystalline", "vivid", "soft", "fragmentary", "faded"]
Grip = Literal["iron", "strong", "present", "loose", "dormant"]
Phase = Literal["fresh", "active", "processing", "metabolized"]
Resonance = Literal["semantic", "emotional", "somatic", "temporal", "symbolic", "causal"]
Strength = Literal["iron", "strong", "present", "weak", "ghost"]

TERRITORIES: tuple[Territory, ...] = get_args(Territory)
SALIENCES: tuple[Salience, ...] = get_args(Salience)
VIVIDNESSES: tuple[Vividness, ...] = get_args(Vividness)
GRIPS: tuple[Grip, ...] = get_args(Grip)
PHASES: tuple[Phase, ...] = get_args(Phase)
RESONANCES: tuple[Resonance, ...] = get_args(Resonance)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
