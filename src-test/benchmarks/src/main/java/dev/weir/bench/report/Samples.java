package dev.weir.bench.report;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Repeated measurements of one thing. */
public final class Samples {
  private final DescriptiveStatistics values = new DescriptiveStatistics();

  public static <T> Samples of(List<T> runs, ToDoubleFunction<T> measure) {
    Samples samples = new Samples();
    runs.stream().mapToDouble(measure).forEach(samples::add);
    return samples;
  }

  public void add(double value) {
    values.addValue(value);
  }

  public double median() {
    return values.getPercentile(50);
  }

  public double mean() {
    return values.getMean();
  }

  public double min() {
    return values.getMin();
  }

  public double max() {
    return values.getMax();
  }

  /** Pairs each sample with the one that was taken beside it. */
  public Samples combine(Samples others, DoubleBinaryOperator operator) {
    Samples combined = new Samples();
    for (int i = 0; i < values.getN(); i++) {
      combined.add(operator.applyAsDouble(values.getElement(i), others.values.getElement(i)));
    }
    return combined;
  }

  public Samples over(Samples others) {
    return combine(others, (own, other) -> own / other);
  }

  public Samples minus(Samples others) {
    return combine(others, (own, other) -> own - other);
  }

  /** The mean and, of several samples, its confidence interval, each in this format. */
  public String describeMean(String format) {
    return Table.format(values.getN() > 1 ? format + " ±" + format : format, mean(), margin());
  }

  /** Whether the mean reaches the target, and whether the samples suffice to say so. */
  public String verdict(double least) {
    boolean clear = Math.abs(mean() - least) > margin();
    return Table.verdict(mean() >= least) + (clear ? "" : ", within the noise");
  }

  /** Half the width of the mean's 95% confidence interval. */
  private double margin() {
    long count = values.getN();
    if (count < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double t = new TDistribution(count - 1).inverseCumulativeProbability(0.975);
    return t * values.getStandardDeviation() / Math.sqrt(count);
  }
}
