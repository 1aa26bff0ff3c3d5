// Saves graphs as a picture.

import { render } from "preact";
import { GraphPicture } from "./GraphView";
import type { Graph } from "./data";

const [WIDTH, HEIGHT, EM] = [1600, 1000, 28];

/** A PNG of the graphs, one above another. */
export async function pngOf(graphs: Graph[]): Promise<Blob> {
  const height = graphs.length > 1 ? 0.7 * HEIGHT : HEIGHT;
  const canvas = new OffscreenCanvas(WIDTH + 2 * EM, graphs.length * (height + EM) + EM);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "#ffffff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const [index, graph] of graphs.entries()) {
    const [holder, image] = [document.createElement("div"), new Image()];
    render(<GraphPicture graph={graph} width={WIDTH} height={height} em={EM} />, holder);
    // XML has no way to hold a control character.
    const text = new XMLSerializer().serializeToString(holder.firstChild as Node).replace(/\p{Cc}/gu, " ");
    image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    await image.decode();
    context.drawImage(image, EM, EM + index * (height + EM));
  }
  return canvas.convertToBlob();
}
