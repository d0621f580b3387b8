// Pictures that the browser's Python makes.

/**
 * As an image, a drawing can do nothing but show itself.
 * @param {string} svg
 * @param {string} alt
 */
export function svgFigure(svg, alt) {
  return { src: `data:image/svg+xml,${svg.replace(/[%#]|[^ -~]+/g, encodeURIComponent)}`, alt };
}
