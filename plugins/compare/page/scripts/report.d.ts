// What the page reads of report.json. docs/results.md describes the format.

type Variant = Record<string, unknown>;
type Counts = Record<string, number>;

interface Time {
  median_us: number;
  q1_us: number;
  q3_us: number;
  samples_us: number[];
}

interface Check {
  buffer: string;
  max_error: number|null;
  max_relative_error?: number|null;
  max_ulp_error?: number|null;
}

interface Code {
  kernel: string;
  registers: number|null;
  spill_store_bytes: number|null;
  spill_load_bytes: number|null;
  stack_bytes: number|null;
  shared_bytes: number|null;
  occupancy: number|null;
  ptx_mix: Counts;
  sass_mix: Counts;
  ptx_classes: Counts;
  sass_classes: Counts;
  source_file: string|null;
  source_line: number|null;
  source: string|null;
  ptx: string|null;
  sass: string|null;
  ptx_diff: string|null;
  sass_diff: string|null;
}

interface Contestant {
  name: string;
  variant: Variant;
  verdict: string;
  problems: string[];
  checks: Check[];
  time: Time|null;
  ratio: number|null;
  ratio_low: number|null;
  ratio_high: number|null;
  speed: string|null;
  cubin_sha256: string|null;
  kernels: {name: string, grid: number[], block: number[], dynamic_shared_bytes: number}[];
  compile: {stage: string, seconds: number, reused: boolean}[];
  code: Code[];
}

interface Row {
  name: string;
  variant: Variant;
  failure: string|null;
  kernels: string[];
  device: {kind: string, name: string, arch: string, driver: string};
  method: {l2: string, seed: string, warmup: number, rounds: number, stopped: string}|null;
  seeds: Record<string, string>;
  reference: string|null;
  fastest: string|null;
  contestants: Contestant[];
}

interface Stage {
  id: string;
  label: string;
  use: string;
  variant: Variant;
  options: Record<string, unknown>;
  from: {stage: string}[];
  status: string;
  seconds: number;
  reused: boolean;
  tools: {path: string, version: string, sha256: string}[];
  outputs: {name: string, sha256: string}[];
}

interface Summary {
  contestant: string;
  rows: number;
  geometric_mean: number|null;
  faster: number;
  slower: number;
  same: number;
  unclear: number;
}

interface Report {
  engine: string;
  created: string;
  baseline: string;
  contestant_axes: string[];
  threshold: number;
  summary: Summary[];
  rows: Row[];
  config: unknown;
  sweep: {rows?: unknown[]}|null;
  stages: Stage[];
  texts: Record<string, string>;
}

/** What an element may hold. A string is always text. */
type Content = Node|string|null|undefined|false|Content[];
type Attributes = Record<string, string|number|boolean|((event: any) => void)>;
