package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.addScaled;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.limit;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.log2;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.rlog;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.sum;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.toInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.spdi.codec.internal.transform.reference.ReferenceBuffer.ReferenceBlockInfo;

/** A node's context and the outputs of its entropy network, as transform-sites.md specifies. */
final class ReferenceContext {
  final ReferenceNode node;
  final ReferenceShape shape;
  final ReferenceModel.ShapeTables entropyModel;
  final List<ReferenceNeighborSamples> references = new ArrayList<>();
  final int predictedDeltaQp;

  /** Those of the top side, and then of the left. */
  final float[][] sideActivities = new float[2][2];

  final float[] predictedAlphas = new float[3];
  final float[] outputs;
  private final ReferenceBuffer buffer;
  private final float baseStep;
  private final int t;
  private final float[] inputs = new float[48];

  ReferenceContext(ReferenceTile tile, ReferenceNode node, ReferenceShape shape) {
    this.node = node;
    this.shape = shape;
    entropyModel = Objects.requireNonNull(tile.tuneModel.shapes().get(shape));
    buffer = tile.buffer;
    baseStep = tile.header.baseStep;
    t = node.isTall() ? -1 : 1;
    for (int plane = 0; plane < (shape.chroma ? 3 : 1); plane++) {
      references.add(new ReferenceNeighborSamples(buffer, plane, tile.bases[plane], node, shape));
    }
    predictedDeltaQp = predictDeltaQp();
    int tall = toInt(node.isTall());
    inputs[0] = 0.5f * rlog(baseStep) - 2;
    inputs[1] = tall;
    inputs[2] = 0.5f * node.binaryDepth();
    inputs[3] = toInt(node.lastChild());
    inputs[4] = node.binaryDepth() == 0 ? 0 : node.sideBySide() ? t : -t;
    inputs[5] = 0.3f * predictedDeltaQp;
    inputs[6 + tall] = toInt(node.availableRight() > 0);
    inputs[7 - tall] = toInt(node.availableBelow() > 0);
    System.arraycopy(computeSideFeatures(true), 0, inputs, 8 + 12 * tall, 12);
    System.arraycopy(computeSideFeatures(false), 0, inputs, 20 - 12 * tall, 12);
    if (shape.chroma) {
      computeChromaFeatures();
    }
    float[] units = entropyModel.entropyNetwork().computeHiddenLayer(inputs);
    outputs = entropyModel.entropyNetwork().getOutputBias().clone();
    for (int j = 0; j < units.length; j++) {
      if (units[j] > 0) {
        addScaled(outputs, units[j], entropyModel.entropyNetwork().output()[j]);
      }
    }
  }

  float computeLumaActivity() {
    return 0.125f * sum(4, q -> sumOverQuadrant(q, info -> info.getActivity(0)));
  }

  private int predictDeltaQp() {
    if (shape.chroma) {
      return ((int) sum(4, q -> sumOverQuadrant(q, ReferenceBlockInfo::deltaQp)) + 4) >> 3;
    }
    if (node.deltaQpKnown()) {
      return node.parentDeltaQp();
    }
    int a =
        node.y() > 0 ? buffer.getLumaInfo(node.x() + node.width() / 2, node.y() - 1).deltaQp() : 0;
    int b =
        node.x() > 0 ? buffer.getLumaInfo(node.x() - 1, node.y() + node.height() / 2).deltaQp() : 0;
    return node.x() > 0 && node.y() > 0 ? (a + b + 1) >> 1 : a + b;
  }

  private float[] computeSideFeatures(boolean top) {
    if ((top ? node.y() : node.x()) == 0) {
      return new float[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    }
    int n = top ? node.width() : node.height();
    float c = 0;
    float s = 0;
    float firstHalfEnergy = 0;
    float secondHalfEnergy = 0;
    for (ReferenceNeighborSamples samples :
        references.subList(toInt(shape.chroma), references.size())) {
      ReferenceNeighborSamples.Side side = top ? samples.top : samples.left;
      for (int i = 0; i < n; i += side.subsampling()) {
        float a = side.line0()[i + 1] - side.line1()[i];
        float b = side.line1()[i + 1] - side.line0()[i];
        c += a * b;
        s += a * a - b * b;
        if (2 * i < n) {
          firstHalfEnergy += a * a + b * b;
        } else {
          secondHalfEnergy += a * a + b * b;
        }
      }
    }
    float unit = n * baseStep * baseStep / shape.getSubsampling(n);
    float floor = (shape.chroma ? 0.001f : 0.01f) * unit;
    float scale = 1.5f / (firstHalfEnergy + secondHalfEnergy + floor);

    List<ReferenceBlockInfo> infos = new ArrayList<>();
    for (int i = 0; i < n; i += 4) {
      int x = node.x() + (top ? i : -1);
      int y = node.y() + (top ? -1 : i);
      if (x < buffer.width && y < buffer.height) {
        infos.add(buffer.getBlockInfo(toInt(shape.chroma), x, y));
      }
    }
    int m = infos.size();
    float a0 = sum(m, i -> infos.get(i).getActivity(0));
    float a1 = sum(m, i -> infos.get(i).getActivity(1));
    sideActivities[toInt(!top)] = new float[] {a0 / m, a1 / m};
    ReferenceBlockInfo middle = infos.get(m / 2);
    int parallelLog = top ? middle.logWidth() : middle.logHeight();
    int normalLog = top ? middle.logHeight() : middle.logWidth();
    return new float[] {
      (top ? 2 * t : -2 * t) * c * scale,
      s * scale,
      0.25f * rlog((firstHalfEnergy + secondHalfEnergy + 0.1f * floor) / unit) + 0.5f,
      (firstHalfEnergy - secondHalfEnergy) * scale,
      0.5f * (parallelLog - log2(n)),
      toInt(parallelLog < log2(n)),
      0.5f * (normalLog - log2(n)),
      0.25f * rlog(0.004f + (a0 + a1) / m) + 1,
      2 * t * middle.getScaledCosine(),
      2 * middle.getScaledSine(),
      0.5f * (middle.deltaQp() - predictedDeltaQp),
      0
    };
  }

  private void computeChromaFeatures() {
    for (int i = 0; i < 4; i++) {
      int q = node.isTall() && (i == 1 || i == 2) ? 3 - i : i;
      inputs[32 + i] =
          0.25f * rlog(0.004f + 0.5f * sumOverQuadrant(q, info -> info.getActivity(0))) + 1;
      inputs[36 + i] =
          0.15f * (sumOverQuadrant(q, info -> info.logWidth() + info.logHeight()) - 16);
    }
    inputs[40] = 0.25f * t * sum(4, q -> sumOverQuadrant(q, ReferenceBlockInfo::getScaledCosine));
    inputs[41] = 0.25f * sum(4, q -> sumOverQuadrant(q, ReferenceBlockInfo::getScaledSine));
    inputs[42] =
        0.125f * t * sum(4, q -> sumOverQuadrant(q, info -> info.logWidth() - info.logHeight()));
    ReferenceNeighborSamples luma = references.get(0);
    float unit = (node.width() + node.height()) * baseStep * baseStep;
    float variance = luma.computeCovariance(luma) + 0.2f * unit;
    inputs[43] = 0.3f * rlog(variance / unit);
    for (int p = 1; p <= 2; p++) {
      ReferenceNeighborSamples samples = references.get(p);
      predictedAlphas[p] = limit(luma.computeCovariance(samples) / variance, 2);
      inputs[43 + p] = 4 * predictedAlphas[p];
      inputs[45 + p] = 0.25f * rlog(samples.computeCovariance(samples) / unit + 0.001f) + 1;
    }
  }

  /** Returns the sum of {@code term} over the two luma block infos of a {@code quadrant}. */
  private float sumOverQuadrant(int quadrant, BlockInfoTerm term) {
    int w = node.width() / 2;
    int h = node.height() / 2;
    int x = node.x() + quadrant % 2 * w + w / 4;
    int y = node.y() + quadrant / 2 * h + h / 4;
    return term.evaluate(buffer.getLumaInfo(x, y))
        + term.evaluate(buffer.getLumaInfo(x + w / 2, y + h / 2));
  }

  private interface BlockInfoTerm {
    float evaluate(ReferenceBlockInfo info);
  }
}
