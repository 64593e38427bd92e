// A BERT encoder as an ONNX graph, with its matrices in 8-bit integers. It is made from a model's own weights, so that any
// such model will do, whether or not someone has published a conversion of it.
import proto from 'onnx-proto';
import type { Weights } from './weights.js';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT, INT8, INT32 } = TensorProto.DataType;

/** Processors without VNNI add two products of bytes in 16 bits, which a full eight bits of weight would overflow. */
const LARGEST_WEIGHT = 63;

const STANDARD = ['LayerNormalization', 'DynamicQuantizeLinear'];

export interface BertShape {
  width: number;
  layers: number;
  heads: number;
  epsilon: number;
}

class Graph {
  readonly node: proto.onnx.INodeProto[] = [];
  readonly initializer: proto.onnx.ITensorProto[] = [];

  constant(values: Float32Array | Int8Array, dims = [values.length]): string {
    const name = `constant ${this.initializer.length}`;
    const dataType = values instanceof Int8Array ? INT8 : FLOAT;
    this.initializer.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
    return name;
  }

  /** Gives the names of its outputs. */
  add(opType: string, input: string[], attribute: proto.onnx.IAttributeProto[] = [], outputs = 1): string[] {
    const output = Array.from({ length: outputs }, (_, i) => `${opType} ${this.node.length} ${i}`);
    this.node.push({ opType, input, output, attribute, domain: STANDARD.includes(opType) ? '' : 'com.microsoft' });
    return output;
  }
}

function joinedFloats(parts: Float32Array[]): Float32Array {
  const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** PyTorch keeps a row for each output, and ONNX a column. Each output has a scale of its own. */
function quantised(rows: Float32Array, outputs: number): { columns: Int8Array; scales: Float32Array } {
  const [inputs, columns, scales] = [rows.length / outputs, new Int8Array(rows.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output += 1) {
    const row = rows.subarray(output * inputs, (output + 1) * inputs);
    let largest = Number.EPSILON;
    for (let i = 0; i < inputs; i += 1) largest = Math.max(largest, Math.abs(row[i]));
    scales[output] = largest / LARGEST_WEIGHT;
    for (let i = 0; i < inputs; i += 1) columns[i * outputs + output] = Math.round(row[i] / scales[output]);
  }
  return { columns, scales };
}

/** It takes `tokens`, their summed embeddings, and each text's `lengths`. Its one output has a vector for each token. */
export function bertGraph(weights: Weights, { width, layers, heads, epsilon }: BertShape): Uint8Array {
  const graph = new Graph();
  const { INT, FLOAT: REAL } = AttributeProto.AttributeType;
  const [ofNorm, ofAttention] = [
    [{ name: 'epsilon', type: REAL, f: epsilon }],
    [{ name: 'num_heads', type: INT, i: heads }],
  ];
  const normOf = (name: string): string[] =>
    ['weight', 'bias'].map((part) => graph.constant(weights.whole(`${name}.${part}`)));
  function denseOf(...names: string[]): { matrix: string; scale: string; bias: string } {
    const [rows, bias] = ['weight', 'bias'].map((part) =>
      joinedFloats(names.map((name) => weights.whole(`${name}.${part}`))),
    );
    const { columns, scales } = quantised(rows, bias.length);
    const matrix = graph.constant(columns, [rows.length / bias.length, bias.length]);
    return { matrix, scale: graph.constant(scales), bias: graph.constant(bias) };
  }
  /** Gives the product, and the bias that the next step adds. */
  function multiplied(input: string, name: string): [string, string] {
    const { matrix, scale, bias } = denseOf(name);
    return [graph.add('DynamicQuantizeMatMul', [input, matrix, scale])[0], bias];
  }
  function withResidual(input: string, skipped: string, name: string): string {
    const [product, bias] = multiplied(input, `${name}.dense`);
    return graph.add('SkipLayerNormalization', [product, skipped, ...normOf(`${name}.LayerNorm`), bias], ofNorm)[0];
  }

  let [state] = graph.add('LayerNormalization', ['tokens', ...normOf('embeddings.LayerNorm')], ofNorm);
  for (let layer = 0; layer < layers; layer += 1) {
    const at = `encoder.layer.${layer}`;
    const { matrix, scale, bias } = denseOf(...['query', 'key', 'value'].map((part) => `${at}.attention.self.${part}`));
    const [bytes, step, zero] = graph.add('DynamicQuantizeLinear', [state], [], 3);
    const [attended] = graph.add('QAttention', [bytes, matrix, bias, step, scale, 'lengths', zero], ofAttention);
    state = withResidual(attended, state, `${at}.attention.output`);
    const [widened] = graph.add('BiasGelu', multiplied(state, `${at}.intermediate.dense`));
    state = withResidual(widened, state, `${at}.output`);
  }

  const valueOf = (name: string, elemType: number, ...dims: (string | number)[]): proto.onnx.IValueInfoProto => {
    const dim = dims.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
    return { name, type: { tensorType: { elemType, shape: { dim } } } };
  };
  const input = [valueOf('tokens', FLOAT, 'texts', 'longest', width), valueOf('lengths', INT32, 'texts')];
  const output = [valueOf(state, FLOAT, 'texts', 'longest', width)];
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }, { domain: 'com.microsoft', version: 1 }],
    graph: { name: 'bert', node: graph.node, initializer: graph.initializer, input, output },
  }).finish();
}
