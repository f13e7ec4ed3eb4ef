import { amend, type Experiment, premiseFailed, type Statement } from '../src/index.ts';

/* A variant that measures something else under a statement's name needs a name of its own, or a proof could cite it. */

type Renaming = Readonly<Record<string, string>>;

/** `variant` with new names for some quantities in its conclusions and definitions. */
export function renameQuantities(variant: Statement, renaming: Renaming): Statement {
  const rename = (formula: string): string => formula.replace(/\w+/g, (name) => renaming[name] ?? name);
  const renamed = amend(variant, {
    id: variant.id,
    quantities: Object.fromEntries(Object.entries(renaming).map(([from, to]) => [to, variant.quantities[from]])),
    where: Object.fromEntries(Object.entries(variant.where).map(([name, formula]) => [name, rename(formula)])),
    conclusions: variant.conclusions.map(rename),
    informative: variant.informative && rename(variant.informative),
  });
  return { ...renamed, amends: variant.amends };
}

export function renameMeasurements<World, Prepared>(
  experiment: Experiment<World, Prepared>,
  renaming: Renaming,
): Experiment<World, Prepared> {
  return {
    ...experiment,
    measure(world, rng, prepared) {
      const measured = experiment.measure(world, rng, prepared);
      if (measured === premiseFailed) return measured;
      return Object.fromEntries(Object.entries(measured).map(([name, value]) => [renaming[name] ?? name, value]));
    },
  };
}
