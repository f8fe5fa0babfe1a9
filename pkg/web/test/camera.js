import jsQR from 'jsqr';

/** Reads the code as a camera would, with a decoder that shares nothing with the encoder. */
export async function readQr(page, selector) {
  const { size, path } = await page
    .locator(selector)
    .evaluate((svg) => ({ size: svg.viewBox.baseVal.width, path: svg.querySelector('path').getAttribute('d') }));
  const side = size * 4;
  const pixels = await page.evaluate(
    ([path, side]) => {
      const canvas = new OffscreenCanvas(side, side).getContext('2d');
      canvas.fillStyle = '#fff';
      canvas.fillRect(0, 0, side, side);
      canvas.fillStyle = '#000';
      canvas.scale(4, 4);
      canvas.fill(new Path2D(path));
      return canvas.getImageData(0, 0, side, side).data.join();
    },
    [path, side],
  );
  return jsQR(Uint8ClampedArray.from(pixels.split(',')), side, side).data;
}
