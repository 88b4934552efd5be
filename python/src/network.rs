//! A feed-forward network, as `botliga/portable/network.py` has it, in `f32`.

use serde::Deserialize;

/// A layer as a policy's file holds it.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Layer {
    Activation(Activation),
    /// `weights` has a row for each output.
    Linear {
        weights: Vec<Vec<f32>>,
        biases: Vec<f32>,
    },
    /// Multiplies each number by its scale, and adds its shift.
    Scale {
        scales: Vec<f32>,
        shifts: Vec<f32>,
    },
    Clip {
        clip: [f32; 2],
    },
    /// Each list of levels takes as many numbers, and gives the level of the greatest.
    Choose {
        levels: Vec<Vec<f32>>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activation {
    Tanh,
    Relu,
    LeakyRelu,
    Elu,
    Gelu,
    Silu,
    Sigmoid,
}

pub struct Network {
    /// Here `weights` has a row for each input, so that a row is added to all outputs at once.
    layers: Vec<Layer>,
    pub outputs: usize,
}

impl Network {
    /// The error names the first layer that does not fit the one before it.
    pub fn new(mut layers: Vec<Layer>, inputs: usize) -> Result<Self, String> {
        let mut size = inputs;
        for (index, layer) in layers.iter_mut().enumerate() {
            let inputs = size;
            size = layer.outputs(inputs).ok_or_else(|| {
                format!("layer {index} does not fit the {inputs} numbers that it is given")
            })?;
            if let Layer::Linear { weights, .. } = layer {
                let column = |input: usize| weights.iter().map(|row| row[input]).collect();
                *weights = (0..inputs).map(column).collect();
            }
        }
        Ok(Self { layers, outputs: size })
    }

    pub fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        self.layers.iter().fold(inputs.to_vec(), |numbers, layer| layer.apply(numbers))
    }
}

impl Layer {
    /// `None` if it cannot take so many inputs.
    fn outputs(&self, inputs: usize) -> Option<usize> {
        match self {
            Self::Activation(_) => Some(inputs),
            Self::Clip { clip: [least, most] } => (least <= most).then_some(inputs),
            Self::Linear { weights, biases } => {
                let fits = weights.iter().all(|row| row.len() == inputs);
                (fits && weights.len() == biases.len()).then_some(biases.len())
            }
            Self::Scale { scales, shifts } => {
                (scales.len() == inputs && shifts.len() == inputs).then_some(inputs)
            }
            Self::Choose { levels } => {
                let fits = levels.iter().map(Vec::len).sum::<usize>() == inputs;
                (fits && levels.iter().all(|group| !group.is_empty())).then_some(levels.len())
            }
        }
    }

    fn apply(&self, mut numbers: Vec<f32>) -> Vec<f32> {
        match self {
            Self::Linear { weights, biases } => return multiply(weights, biases, &numbers),
            Self::Choose { levels } => return choose(levels, &numbers),
            Self::Activation(activation) => {
                numbers.iter_mut().for_each(|number| *number = activation.of(*number));
            }
            Self::Clip { clip: [least, most] } => {
                numbers.iter_mut().for_each(|number| *number = number.clamp(*least, *most));
            }
            Self::Scale { scales, shifts } => {
                for (number, (scale, shift)) in numbers.iter_mut().zip(scales.iter().zip(shifts)) {
                    *number = *number * scale + shift;
                }
            }
        }
        numbers
    }
}

fn multiply(weights: &[Vec<f32>], biases: &[f32], inputs: &[f32]) -> Vec<f32> {
    let mut outputs = biases.to_vec();
    // After a `relu`, half of the inputs are 0.
    for (input, row) in inputs.iter().zip(weights).filter(|(input, _)| **input != 0.0) {
        for (output, weight) in outputs.iter_mut().zip(row) {
            *output += input * weight;
        }
    }
    outputs
}

/// The first of the greatest wins.
fn choose(levels: &[Vec<f32>], numbers: &[f32]) -> Vec<f32> {
    let mut numbers = numbers.iter();
    let best_of = |group: &Vec<f32>| {
        let scored = group.iter().zip(numbers.by_ref());
        let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map_or(0.0, |(level, _)| *level)
    };
    levels.iter().map(best_of).collect()
}

impl Activation {
    /// With `libm`, which gives the same bits on every platform.
    fn of(self, x: f32) -> f32 {
        let sigmoid = || (1.0 + libm::tanhf(x / 2.0)) / 2.0;
        match self {
            Self::Tanh => libm::tanhf(x),
            Self::Relu => x.max(0.0),
            Self::LeakyRelu => x.max(0.01 * x),
            Self::Elu if x > 0.0 => x,
            Self::Elu => libm::expm1f(x),
            Self::Gelu => x * (1.0 + libm::erff(x / std::f32::consts::SQRT_2)) / 2.0,
            Self::Silu => x * sigmoid(),
            Self::Sigmoid => sigmoid(),
        }
    }
}
