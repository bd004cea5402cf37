// The WebGL 2 objects that the heatmap is made of.

/** @param {HTMLCanvasElement} canvas */
export function openContext(canvas) {
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl?.getExtension("EXT_color_buffer_float"))
    throw new Error(
      "This browser cannot draw the colours, which need WebGL 2 with float textures. Turn on its graphics " +
        "acceleration, or try another. Minutes, journeys and the picture to download still work.",
    );
  return gl;
}

/** @param {string} colour "#rrggbb" */
export const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

export class Program {
  /** @type {Map<string, { type: number, location: WebGLUniformLocation | null }>} */
  #uniforms = new Map();

  /** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    const program = (this.program = gl.createProgram());
    const shaders = [vertex, fragment].map((source, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
      throw new Error(`This browser cannot compile the map's shaders: ${logs.join(" ")}`);
    }
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      this.#uniforms.set(name.replace("[0]", ""), { type, location: gl.getUniformLocation(program, name) });
    }
  }

  /** @param {Record<string, number | number[]>} values of its uniforms */
  use(values) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(values)) {
      const [uniform, numbers] = [this.#uniforms.get(name), [value].flat()];
      if (!uniform) throw new Error(`a shader has no uniform ${name}`);
      if (uniform.type === gl.FLOAT) gl.uniform1fv(uniform.location, numbers);
      else if (uniform.type === gl.FLOAT_VEC2) gl.uniform2fv(uniform.location, numbers);
      else if (uniform.type === gl.FLOAT_VEC3) gl.uniform3fv(uniform.location, numbers);
      else gl.uniform1iv(uniform.location, numbers);
    }
  }
}

/** Shapes that are drawn all at once, with each attribute in a buffer of its own. */
export class Instances {
  count = 0;

  /** @param {WebGL2RenderingContext} gl @param {number[]} sizes the floats of each attribute */
  constructor(gl, sizes) {
    this.gl = gl;
    this.sizes = sizes;
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    this.buffers = sizes.map((size, attribute) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, 0, 0);
      gl.vertexAttribDivisor(attribute, 1);
      gl.enableVertexAttribArray(attribute);
      return buffer;
    });
  }

  /** @param {number} attribute @param {number[]} values */
  fill(attribute, values) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.buffers[attribute]);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, new Float32Array(values), this.gl.STATIC_DRAW);
    this.count = values.length / this.sizes[attribute];
    return this;
  }

  /** @param {number} mode @param {number} corners of each */
  draw(mode, corners) {
    this.gl.bindVertexArray(this.array);
    if (this.count) this.gl.drawArraysInstanced(mode, 0, corners, this.count);
  }
}

/** A texture of one channel that stays on its unit, and can be drawn into. */
export class Plane {
  #size = "";

  /** @param {WebGL2RenderingContext} gl @param {number} unit @param {number} format R32F or R8 */
  constructor(gl, unit, format, withDepth = false) {
    this.gl = gl;
    this.unit = unit;
    this.format = format;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.depth = withDepth ? gl.createRenderbuffer() : null;
    this.load(1, 1);
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depth);
  }

  /** @param {number} width @param {number} height @param {Float32Array | null} [values] zeros if null */
  load(width, height, values = null) {
    const { gl, format } = this;
    this.#size = `${width}x${height}`;
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    const type = format === gl.R8 ? gl.UNSIGNED_BYTE : gl.FLOAT;
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RED, type, values);
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.depth);
    if (this.depth) gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
  }

  /** Directs drawing here. @param {number} width @param {number} height @param {number} blank */
  begin(width, height, blank) {
    const { gl } = this;
    if (this.#size !== `${width}x${height}`) this.load(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, width, height);
    gl.clearBufferfv(gl.COLOR, 0, [blank, 0, 0, 0]);
    if (this.depth) gl.clear(gl.DEPTH_BUFFER_BIT);
  }
}
