# Breast Cancer Wisconsin (Diagnostic), by William Wolberg, W. Nick Street and Olvi Mangasarian.
# UCI Machine Learning Repository, DOI 10.24432/C5DW2B, licence CC BY 4.0.
# breast_cancer.csv holds its 569 rows as scikit-learn ships them, with a header and the diagnosis in words.
name: breast-cancer
task: binary
label: diagnosis
columns:
  mean_radius: number
  mean_texture: number
  mean_perimeter: number
  mean_area: number
  mean_smoothness: number
  mean_compactness: number
  mean_concavity: number
  mean_concave_points: number
  mean_symmetry: number
  mean_fractal_dimension: number
  radius_error: number
  texture_error: number
  perimeter_error: number
  area_error: number
  smoothness_error: number
  compactness_error: number
  concavity_error: number
  concave_points_error: number
  symmetry_error: number
  fractal_dimension_error: number
  worst_radius: number
  worst_texture: number
  worst_perimeter: number
  worst_area: number
  worst_smoothness: number
  worst_compactness: number
  worst_concavity: number
  worst_concave_points: number
  worst_symmetry: number
  worst_fractal_dimension: number
  diagnosis: [benign, malignant]
training:
  # These rows can be separated perfectly, so without a penalty the weights would grow without end.
  l2: 0.002
